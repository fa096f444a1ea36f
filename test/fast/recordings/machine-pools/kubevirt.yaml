# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:00.017Z
  labels:
    alpha.kubevirt.io/auto-memory-limits-ratio: "1.0"
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    cdi.kubevirt.io/v1beta1 datavolumes:
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-c1e72-6bca0-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-6bca0
              uid: uid-1
          uid: uid-2
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: { conditions: [ { status: "True", type: Bound } ] }
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-338dd-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-338dd
              uid: uid-3
          uid: uid-4
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: { conditions: [ { status: "True", type: Bound } ] }
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-47241-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-47241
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
          replicas: 2
          rollout: { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate } }
          template:
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v2 }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 3, upToDateReplicas: 1 }
    cluster.x-k8s.io/v1beta2 machines:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-c1e72-6bca0
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-c1e72
              uid: uid-8
          uid: uid-9
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-c1e72-6bca0 }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-d504b-338dd
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-d504b
              uid: uid-10
          uid: uid-11
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-d504b-338dd }
        status: { nodeRef: { name: team-workers-d504b-338dd } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 1
          name: workers-d504b-47241
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-d504b
              uid: uid-10
          uid: uid-12
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-d504b-47241 }
        status: { nodeRef: { name: team-workers-d504b-47241 } }
    cluster.x-k8s.io/v1beta2 machinesets:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 2
          name: workers-c1e72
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
          replicas: 1
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v2 }
        status:
          availableReplicas: 0
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 2
          replicas: 1
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "1" }
          creationTimestamp: 2026-12-26T08:58:56Z
          generation: 2
          name: workers-d504b
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-7
          uid: uid-10
        spec:
          clusterName: guest
          replicas: 2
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
          observedGeneration: 2
          replicas: 2
    infrastructure.cluster.x-k8s.io/v1alpha1 kubevirtmachinetemplates metadata.name=v2:
      - apiVersion: infrastructure.cluster.x-k8s.io/v1alpha1
        kind: KubevirtMachineTemplate
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 1, name: v2, namespace: team, uid: uid-13 }
        spec:
          template:
            spec:
              virtualMachineTemplate:
                spec:
                  dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
                  instancetype: { name: u1.medium }
                  template: { spec: { domain: { devices: {} } } }
    kubevirt.io/v1 virtualmachineinstances:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 2
          name: workers-c1e72-6bca0
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-6bca0
              uid: uid-1
          uid: uid-14
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
        status:
          conditions:
            - message: 'failed to create virtual machine pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-workers-c1e72-6bca0" is forbidden: exceeded quota: compute, requested: limits.memory=4400Mi,requests.cpu=100m, used: limits.memory=8800Mi,requests.cpu=200m, limited: limits.memory=8800Mi,requests.cpu=200m'
              reason: FailedCreate
              status: "False"
              type: Synchronized
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-338dd
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-338dd
              uid: uid-3
          uid: uid-15
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-47241
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-d504b-47241
              uid: uid-5
          uid: uid-16
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
    kubevirt.io/v1 virtualmachines:
      - &a1
        apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-c1e72-6bca0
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
          name: workers-d504b-338dd
          namespace: team
          uid: uid-3
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:58:57Z
          generation: 1
          name: workers-d504b-47241
          namespace: team
          uid: uid-5
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
    v1 namespaces metadata.name=team:
      - metadata:
          name: team
          uid: uid-19
          creationTimestamp: 2026-12-26T08:58:56Z
          labels:
            alpha.kubevirt.io/auto-memory-limits-ratio: "1.0"
            kubernetes.io/metadata.name: team
            quota-surge.io/enabled: "true"
        spec: {}
        status: { phase: Active }
    v1 persistentvolumeclaims:
      - &a2
        metadata:
          name: workers-c1e72-6bca0-system
          namespace: team
          uid: uid-20
          creationTimestamp: 2026-12-26T08:58:58Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-c1e72-6bca0-system
              uid: uid-2
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
      - metadata:
          name: workers-d504b-338dd-system
          namespace: team
          uid: uid-21
          creationTimestamp: 2026-12-26T08:58:57Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-d504b-338dd-system
              uid: uid-4
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
      - metadata:
          name: workers-d504b-47241-system
          namespace: team
          uid: uid-22
          creationTimestamp: 2026-12-26T08:58:57Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-d504b-47241-system
              uid: uid-6
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
    v1 pods:
      - metadata:
          name: virt-launcher-workers-d504b-338dd
          namespace: team
          uid: uid-23
          generation: 1
          creationTimestamp: 2026-12-26T08:58:57Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-d504b-338dd, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-d504b-338dd
              uid: uid-15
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
          name: virt-launcher-workers-d504b-47241
          namespace: team
          uid: uid-24
          generation: 1
          creationTimestamp: 2026-12-26T08:58:57Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-d504b-47241, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-d504b-47241
              uid: uid-16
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
      - metadata: { name: compute, namespace: team, uid: uid-25, creationTimestamp: 2026-12-26T08:58:56Z }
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
complete:
  time: 2026-12-26T08:59:06.906Z
  labels:
    alpha.kubevirt.io/auto-memory-limits-ratio: "1.0"
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    cdi.kubevirt.io/v1beta1 datavolumes:
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-c1e72-6bca0-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-6bca0
              uid: uid-1
          uid: uid-2
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: {}
      - apiVersion: cdi.kubevirt.io/v1beta1
        kind: DataVolume
        metadata:
          creationTimestamp: 2026-12-26T08:59:01Z
          generation: 1
          name: workers-c1e72-bd6c8-system
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-bd6c8
              uid: uid-26
          uid: uid-27
        spec: { storage: { resources: { requests: { storage: 20Gi } } } }
        status: {}
    cluster.x-k8s.io/v1beta2 machinedeployments:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineDeployment
        metadata: { creationTimestamp: 2026-12-26T08:58:56Z, generation: 2, name: workers, namespace: team, uid: uid-7 }
        spec:
          clusterName: guest
          replicas: 2
          rollout: { strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }, type: RollingUpdate } }
          template:
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v2 }
        status: { availableReplicas: 2, observedGeneration: 2, replicas: 2, upToDateReplicas: 2 }
    cluster.x-k8s.io/v1beta2 machines:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 1
          name: workers-c1e72-6bca0
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-c1e72
              uid: uid-8
          uid: uid-9
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-c1e72-6bca0 }
        status: { nodeRef: { name: team-workers-c1e72-6bca0 } }
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: Machine
        metadata:
          creationTimestamp: 2026-12-26T08:59:01Z
          generation: 1
          name: workers-c1e72-bd6c8
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineSet
              name: workers-c1e72
              uid: uid-8
          uid: uid-28
        spec:
          bootstrap: { dataSecretName: join }
          clusterName: guest
          infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachine, name: workers-c1e72-bd6c8 }
        status: { nodeRef: { name: team-workers-c1e72-bd6c8 } }
    cluster.x-k8s.io/v1beta2 machinesets:
      - apiVersion: cluster.x-k8s.io/v1beta2
        kind: MachineSet
        metadata:
          annotations: { machinedeployment.clusters.x-k8s.io/revision: "2" }
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 3
          name: workers-c1e72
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
          replicas: 2
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v2 }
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
          name: workers-d504b
          namespace: team
          ownerReferences:
            - apiVersion: cluster.x-k8s.io/v1beta2
              controller: true
              kind: MachineDeployment
              name: workers
              uid: uid-7
          uid: uid-10
        spec:
          clusterName: guest
          replicas: 0
          template:
            metadata: { annotations: {}, labels: {} }
            spec:
              bootstrap: { dataSecretName: join }
              clusterName: guest
              infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: KubevirtMachineTemplate, name: v1 }
        status:
          availableReplicas: 0
          conditions: [ { message: "", reason: NotScalingUp, status: "False", type: ScalingUp } ]
          deprecated: { v1beta1: { conditions: [ { message: Created, reason: Created, status: "True", type: MachinesCreated } ] } }
          observedGeneration: 4
          replicas: 0
    kubevirt.io/v1 virtualmachineinstances:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:58:58Z
          generation: 3
          name: workers-c1e72-6bca0
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-6bca0
              uid: uid-1
          uid: uid-14
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
        status: {}
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstance
        metadata:
          creationTimestamp: 2026-12-26T08:59:03Z
          generation: 1
          name: workers-c1e72-bd6c8
          namespace: team
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              controller: true
              kind: VirtualMachine
              name: workers-c1e72-bd6c8
              uid: uid-26
          uid: uid-29
        spec: { domain: { cpu: { sockets: 1 }, devices: {}, memory: { guest: 4Gi } } }
    kubevirt.io/v1 virtualmachines:
      - *a1
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachine
        metadata:
          creationTimestamp: 2026-12-26T08:59:01Z
          generation: 1
          name: workers-c1e72-bd6c8
          namespace: team
          uid: uid-26
        spec:
          dataVolumeTemplates: [ { metadata: { name: system }, spec: { storage: { resources: { requests: { storage: 20Gi } } } } } ]
          instancetype: { name: u1.medium }
          template: { spec: { domain: { devices: {} } } }
    v1 persistentvolumeclaims:
      - *a2
      - metadata:
          name: workers-c1e72-bd6c8-system
          namespace: team
          uid: uid-30
          creationTimestamp: 2026-12-26T08:59:03Z
          ownerReferences:
            - apiVersion: cdi.kubevirt.io/v1beta1
              kind: DataVolume
              name: workers-c1e72-bd6c8-system
              uid: uid-27
              controller: true
        spec: { accessModes: [ ReadWriteMany ], resources: { requests: { storage: 20Gi } }, volumeMode: Filesystem }
        status: { phase: Pending }
    v1 pods:
      - metadata:
          name: virt-launcher-workers-c1e72-6bca0
          namespace: team
          uid: uid-31
          generation: 1
          creationTimestamp: 2026-12-26T08:59:00Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-c1e72-6bca0, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-c1e72-6bca0
              uid: uid-14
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
          name: virt-launcher-workers-c1e72-bd6c8
          namespace: team
          uid: uid-32
          generation: 1
          creationTimestamp: 2026-12-26T08:59:03Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: workers-c1e72-bd6c8, sandbox.quota-surge.io/stop-ms: "1200" }
          ownerReferences:
            - apiVersion: kubevirt.io/v1
              kind: VirtualMachineInstance
              name: workers-c1e72-bd6c8
              uid: uid-29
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
      - metadata: { name: compute, namespace: team, uid: uid-25, creationTimestamp: 2026-12-26T08:58:56Z }
        spec:
          hard:
            count/machines.cluster.x-k8s.io: "3"
            limits.memory: 13200Mi
            requests.cpu: 300m
            requests.storage: 60Gi
        status:
          hard:
            count/machines.cluster.x-k8s.io: "3"
            limits.memory: 13200Mi
            requests.cpu: 300m
            requests.storage: 60Gi
          used:
            count/machines.cluster.x-k8s.io: "2"
            limits.memory: 8800Mi
            requests.cpu: 200m
            requests.storage: 40Gi
