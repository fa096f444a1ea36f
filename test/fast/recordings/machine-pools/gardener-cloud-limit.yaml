# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

refused by the cloud:
  time: 2026-12-26T08:58:58.735Z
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
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 3, updatedReplicas: 1 }
    machine.sapcloud.io/v1alpha1 machines:
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-144a6-4c610
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-144a6
              uid: uid-2
          uid: uid-3
        spec: { class: { kind: MachineClass, name: v2 } }
        status:
          lastOperation: { description: Limit of account 123456789012, errorCode: ResourceExhausted, state: Failed }
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          labels: { node: team-workers-8cdfe-1f1bc }
          name: workers-8cdfe-1f1bc
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-8cdfe
              uid: uid-4
          uid: uid-5
        spec: { class: { kind: MachineClass, name: v1 } }
      - apiVersion: machine.sapcloud.io/v1alpha1
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          labels: { node: team-workers-8cdfe-5bdc6 }
          name: workers-8cdfe-5bdc6
          namespace: team
          ownerReferences:
            - apiVersion: machine.sapcloud.io/v1alpha1
              controller: true
              kind: MachineSet
              name: workers-8cdfe
              uid: uid-4
          uid: uid-6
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
          uid: uid-2
        spec:
          replicas: 1
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v2 } } }
        status: { availableReplicas: 0, observedGeneration: 2, replicas: 1 }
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
          uid: uid-4
        spec:
          replicas: 2
          template: { metadata: { annotations: {}, labels: {} }, spec: { class: { kind: MachineClass, name: v1 } } }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2 }
