# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:58.837Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    machine.sapcloud.io/v1alpha1 machinedeployments:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-1 }
        spec:
          replicas: 2
          strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate }
          template: { spec: { class: { kind: MachineClass, name: v2 } } }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, updatedReplicas: 0 }
    machine.sapcloud.io/v1alpha1 machines:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          labels: { node: team-workers-8cdfe-22688 }
          name: workers-8cdfe-22688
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
          labels: { node: team-workers-8cdfe-8504f }
          name: workers-8cdfe-8504f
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
          annotations: { deployment.kubernetes.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 2
          name: workers-144a6
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-5
        spec:
          replicas: 1
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v2 } } }
        status:
          availableReplicas: 0
          machineSetCondition:
            - message: 'POST /apis/machine.sapcloud.io/v1alpha1/namespaces/team/machines answered 403: machines.machine.sapcloud.io "workers-144a6-54a4d" is forbidden: exceeded quota: compute, requested: count/machines.machine.sapcloud.io=1, used: count/machines.machine.sapcloud.io=2, limited: count/machines.machine.sapcloud.io=2'
              reason: FailedCreate
              status: "True"
              type: ReplicaFailure
          observedGeneration: 2
          replicas: 0
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineSet
        metadata:
          annotations: { deployment.kubernetes.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 2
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
          replicas: 2
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v1 } } }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2 }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:58:56Z }
        spec: { hard: { count/machines.machine.sapcloud.io: "2" } }
        status: { hard: { count/machines.machine.sapcloud.io: "2" }, used: { count/machines.machine.sapcloud.io: "2" } }
complete:
  time: 2026-12-26T08:59:02.245Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    machine.sapcloud.io/v1alpha1 machinedeployments:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-1 }
        spec:
          replicas: 2
          strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate }
          template: { spec: { class: { kind: MachineClass, name: v2 } } }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, updatedReplicas: 2 }
    machine.sapcloud.io/v1alpha1 machines:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:59Z
          generation: 1
          labels: { node: team-workers-144a6-4f1d0 }
          name: workers-144a6-4f1d0
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-144a6
              uid: uid-5
          uid: uid-7
        spec: { class: { kind: MachineClass, name: v2 } }
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:59:00Z
          generation: 1
          labels: { node: team-workers-144a6-f3a18 }
          name: workers-144a6-f3a18
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-144a6
              uid: uid-5
          uid: uid-8
        spec: { class: { kind: MachineClass, name: v2 } }
    machine.sapcloud.io/v1alpha1 machinesets:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineSet
        metadata:
          annotations: { deployment.kubernetes.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 3
          name: workers-144a6
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-5
        spec:
          replicas: 2
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v2 } } }
        status: { availableReplicas: 2, observedGeneration: 3, replicas: 2 }
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: MachineSet
        metadata:
          annotations: { deployment.kubernetes.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 4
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
          replicas: 0
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v1 } } }
        status: { availableReplicas: 0, observedGeneration: 4, replicas: 0 }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:58:56Z }
        spec: { hard: { count/machines.machine.sapcloud.io: "3" } }
        status: { hard: { count/machines.machine.sapcloud.io: "3" }, used: { count/machines.machine.sapcloud.io: "2" } }
