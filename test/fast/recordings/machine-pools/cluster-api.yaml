# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:58.978Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    cluster.x-k8s.io/v1beta2 machinedeployments:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-1 }
        spec:
          clusterName: guest
          replicas: 2
          rollout: { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate } }
          template:
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v2 }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, upToDateReplicas: 0 }
    cluster.x-k8s.io/v1beta2 machines:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-121e7-882a6
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-121e7
              uid: uid-2
          uid: uid-3
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: workers-121e7-882a6 }
        status: { nodeRef: { name: team-workers-121e7-882a6 } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-121e7-889d5
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-121e7
              uid: uid-2
          uid: uid-4
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: workers-121e7-889d5 }
        status: { nodeRef: { name: team-workers-121e7-889d5 } }
    cluster.x-k8s.io/v1beta2 machinesets:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 2
          name: workers-004eb
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-5
        spec:
          clusterName: guest
          replicas: 1
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v2 }
        status:
          availableReplicas: 0
          conditions: [ { message: "", reason: ScalingUp, status: "True", type: ScalingUp } ]
          deprecated:
            v1beta1:
              conditions:
                - message: 'POST /apis/cluster.x-k8s.io/v1beta2/namespaces/team/machines answered 403: machines.cluster.x-k8s.io "workers-004eb-44212" is forbidden: exceeded quota: compute, requested: count/machines.cluster.x-k8s.io=1, used: count/machines.cluster.x-k8s.io=2, limited: count/machines.cluster.x-k8s.io=2'
                  reason: MachineCreationFailed
                  status: "False"
                  type: MachinesCreated
          observedGeneration: 2
          replicas: 0
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 2
          name: workers-121e7
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-2
        spec:
          clusterName: guest
          replicas: 2
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v1 }
        status:
          availableReplicas: 2
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 2
          replicas: 2
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:58:56Z }
        spec: { hard: { count/machines.cluster.x-k8s.io: "2" } }
        status: { hard: { count/machines.cluster.x-k8s.io: "2" }, used: { count/machines.cluster.x-k8s.io: "2" } }
complete:
  time: 2026-12-26T08:59:02.390Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    cluster.x-k8s.io/v1beta2 machinedeployments:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-1 }
        spec:
          clusterName: guest
          replicas: 2
          rollout: { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate } }
          template:
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v2 }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, upToDateReplicas: 2 }
    cluster.x-k8s.io/v1beta2 machines:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:59Z
          generation: 1
          name: workers-004eb-025e6
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-004eb
              uid: uid-5
          uid: uid-7
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: workers-004eb-025e6 }
        status: { nodeRef: { name: team-workers-004eb-025e6 } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:59:00Z
          generation: 1
          name: workers-004eb-b81f8
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-004eb
              uid: uid-5
          uid: uid-8
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachine, name: workers-004eb-b81f8 }
        status: { nodeRef: { name: team-workers-004eb-b81f8 } }
    cluster.x-k8s.io/v1beta2 machinesets:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 3
          name: workers-004eb
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-5
        spec:
          clusterName: guest
          replicas: 2
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v2 }
        status:
          availableReplicas: 2
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 3
          replicas: 2
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 4
          name: workers-121e7
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-1
          uid: uid-2
        spec:
          clusterName: guest
          replicas: 0
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: DockerMachineTemplate, name: v1 }
        status:
          availableReplicas: 0
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 4
          replicas: 0
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:58:56Z }
        spec: { hard: { count/machines.cluster.x-k8s.io: "3" } }
        status: { hard: { count/machines.cluster.x-k8s.io: "3" }, used: { count/machines.cluster.x-k8s.io: "2" } }
