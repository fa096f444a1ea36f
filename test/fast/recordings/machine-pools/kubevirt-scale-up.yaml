# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:59.969Z
  labels:
    alpha.kubevirt.io/auto-memory-limits-ratio: "1.0"
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    cdi.kubevirt.io/v1beta1 datavolumes:
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-54a97-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-54a97
              uid: uid-1
          uid: uid-2
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: { conditions: [ { status: "True", type: Bound } ] }
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-bfe50-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-bfe50
              uid: uid-3
          uid: uid-4
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: { conditions: [ { status: "True", type: Bound } ] }
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-d504b-f755b-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-f755b
              uid: uid-5
          uid: uid-6
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: { conditions: [ { status: "True", type: Bound } ] }
    cluster.x-k8s.io/v1beta2 machinedeployments:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-7 }
        spec:
          clusterName: guest
          replicas: 3
          rollout: { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate } }
          template:
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v1 }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 3, upToDateReplicas: 3 }
    cluster.x-k8s.io/v1beta2 machines:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-d504b-54a97
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-d504b
              uid: uid-8
          uid: uid-9
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-d504b-54a97 }
        status: { nodeRef: { name: team-workers-d504b-54a97 } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-d504b-bfe50
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-d504b
              uid: uid-8
          uid: uid-10
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-d504b-bfe50 }
        status: { nodeRef: { name: team-workers-d504b-bfe50 } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-d504b-f755b
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-d504b
              uid: uid-8
          uid: uid-11
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-d504b-f755b }
    cluster.x-k8s.io/v1beta2 machinesets:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 3
          name: workers-d504b
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-7
          uid: uid-8
        spec:
          clusterName: guest
          replicas: 3
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v1 }
        status:
          availableReplicas: 2
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 3
          replicas: 3
    kubevirt.io/v1 virtualmachineinstances:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-54a97
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-54a97
              uid: uid-1
          uid: uid-12
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-bfe50
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-bfe50
              uid: uid-3
          uid: uid-13
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 2
          name: workers-d504b-f755b
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-f755b
              uid: uid-5
          uid: uid-14
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
        status:
          conditions:
            - message: 'failed to create virtual machine pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-workers-d504b-f755b" is forbidden: exceeded quota: compute, requested: limits.memory=4400Mi,requests.cpu=100m, used: limits.memory=8800Mi,requests.cpu=200m, limited: limits.memory=8800Mi,requests.cpu=200m'
              reason: FailedCreate
              status: "False"
              type: Synchronized
    kubevirt.io/v1 virtualmachines:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-54a97
          namespace: team
          uid: uid-1
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-bfe50
          namespace: team
          uid: uid-3
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-d504b-f755b
          namespace: team
          uid: uid-5
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
    v1 persistentvolumeclaims:
      - metadata:
          name: workers-d504b-54a97-system
          namespace: team
          uid: uid-15
          creationTimestamp: 2026-12-26T08:58:57Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-d504b-54a97-system
              uid: uid-2
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
      - metadata:
          name: workers-d504b-bfe50-system
          namespace: team
          uid: uid-16
          creationTimestamp: 2026-12-26T08:58:57Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-d504b-bfe50-system
              uid: uid-4
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
      - metadata:
          name: workers-d504b-f755b-system
          namespace: team
          uid: uid-17
          creationTimestamp: 2026-12-26T08:58:58Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-d504b-f755b-system
              uid: uid-6
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
    v1 pods:
      - metadata:
          name: virt-launcher-workers-d504b-54a97
          namespace: team
          uid: uid-18
          generation: 1
          creationTimestamp: 2026-12-26T08:58:57Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-d504b-54a97, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-d504b-54a97
              uid: uid-12
              controller: true
        spec:
          containers:
            - name: compute
              image: virt-launcher
              resources: { limits: { cpu: "1", memory: 4400Mi }, requests: { cpu: 100m, memory: 4400Mi } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: virt-launcher-workers-d504b-bfe50
          namespace: team
          uid: uid-19
          generation: 1
          creationTimestamp: 2026-12-26T08:58:57Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-d504b-bfe50, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-d504b-bfe50
              uid: uid-13
              controller: true
        spec:
          containers:
            - name: compute
              image: virt-launcher
              resources: { limits: { cpu: "1", memory: 4400Mi }, requests: { cpu: 100m, memory: 4400Mi } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-20, creationTimestamp: 2026-12-26T08:58:56Z }
        spec:
          hard:
            count/machines.cluster.x-k8s.io: "3"
            limits.memory: 8800Mi
            requests.cpu: 200m
            requests.storage: 60Gi
        status:
          hard:
            count/machines.cluster.x-k8s.io: "3"
            limits.memory: 8800Mi
            requests.cpu: 200m
            requests.storage: 60Gi
          used:
            count/machines.cluster.x-k8s.io: "3"
            limits.memory: 8800Mi
            requests.cpu: 200m
            requests.storage: 60Gi
