# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:58.917Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    machine.sapcloud.io/v1alpha1 machinedeployments:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-1 }
        spec:
          replicas: 3
          strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate }
          template: { spec: { class: { kind: MachineClass, name: v1 } } }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, updatedReplicas: 2 }
    machine.sapcloud.io/v1alpha1 machines:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          labels: { node: team-workers-8cdfe-a3a95 }
          name: workers-8cdfe-a3a95
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-8cdfe
              uid: uid-2
          uid: uid-3
        spec: { class: { kind: MachineClass, name: v1 } }
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          labels: { node: team-workers-8cdfe-dca64 }
          name: workers-8cdfe-dca64
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-8cdfe
              uid: uid-2
          uid: uid-4
        spec: { class: { kind: MachineClass, name: v1 } }
    machine.sapcloud.io/v1alpha1 machinesets:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineSet
        metadata:
          annotations: { deployment.kubernetes.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 3
          name: workers-8cdfe
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-2
        spec:
          replicas: 3
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v1 } } }
        status:
          availableReplicas: 2
          machineSetCondition:
            - message: 'POST /apis/machine.sapcloud.io/v1alpha1/namespaces/team/machines answered 403: machines.machine.sapcloud.io "workers-8cdfe-cf097" is forbidden: exceeded quota: compute, requested: count/machines.machine.sapcloud.io=1, used: count/machines.machine.sapcloud.io=2, limited: count/machines.machine.sapcloud.io=2'
              reason: FailedCreate
              status: "True"
              type: ReplicaFailure
          observedGeneration: 3
          replicas: 2
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-5, creationTimestamp: 2026-12-26T08:58:56Z }
        spec: { hard: { count/machines.machine.sapcloud.io: "2" } }
        status: { hard: { count/machines.machine.sapcloud.io: "2" }, used: { count/machines.machine.sapcloud.io: "2" } }
