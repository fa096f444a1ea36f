# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

queued and over:
  time: 2026-12-26T08:58:44.832Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    kubevirt.io/v1 virtualmachineinstancemigrations:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:43Z, generation: 1, name: move-0, namespace: team, uid: uid-1 }
        spec: { vmiName: vm-0 }
        status: { phase: Pending }
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:43Z, generation: 1, name: move-1, namespace: team, uid: uid-2 }
        spec: { vmiName: vm-1 }
        status: { phase: Succeeded }
    v1 pods:
      - metadata:
          name: virt-launcher-vm-0-69wq2
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:58:43Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-0 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-4, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: virt-launcher-vm-1-6sh94
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:43Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-1 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-1, uid: uid-6, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:58:42Z }
        spec: { hard: { requests.memory: 8Gi } }
        status: { hard: { requests.memory: 8Gi }, used: { requests.memory: 8Gi } }
