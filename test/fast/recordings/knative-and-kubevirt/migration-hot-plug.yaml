# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:43.665Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    kubevirt.io/v1 virtualmachineinstancemigrations:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:42Z, generation: 2, name: move, namespace: team, uid: uid-1 }
        spec: { vmiName: vm-0 }
        status: { conditions: [ { status: "True", type: migrationRejectedByResourceQuota } ], phase: Pending }
    v1 events involvedObject.uid=uid-2,reason=FailedCreate:
      - metadata: { name: vm-0.gf2sp, namespace: team, uid: uid-3, creationTimestamp: 2026-12-26T08:58:42Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-qrjpk" is forbidden: exceeded quota: compute, requested: requests.memory=6Gi, used: requests.memory=8Gi, limited: requests.memory=10Gi'
        lastTimestamp: 2026-12-26T08:58:42Z
      - metadata: { name: vm-0.hphls, namespace: team, uid: uid-4, creationTimestamp: 2026-12-26T08:58:42Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-qcl2d" is forbidden: exceeded quota: compute, requested: requests.memory=6Gi, used: requests.memory=8Gi, limited: requests.memory=10Gi'
        lastTimestamp: 2026-12-26T08:58:42Z
    v1 pods:
      - metadata:
          name: virt-launcher-vm-0-t9knq
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:41Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-0 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-2, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a1
        metadata:
          name: virt-launcher-vm-1-zx272
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:58:41Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-1 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-1, uid: uid-7, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:58:40Z }
        spec: { hard: { requests.memory: 10Gi } }
        status: { hard: { requests.memory: 10Gi }, used: { requests.memory: 8Gi } }
complete:
  time: 2026-12-26T08:58:45.380Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    kubevirt.io/v1 virtualmachineinstancemigrations:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:42Z, generation: 4, name: move, namespace: team, uid: uid-1 }
        spec: { vmiName: vm-0 }
        status: { phase: Succeeded }
    v1 pods:
      - metadata:
          name: virt-launcher-vm-0-ndnxz
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:58:43Z
          labels: { kubevirt.io: virt-launcher, kubevirt.io/migrationJobUID: uid-1 }
          annotations: { kubevirt.io/domain: vm-0 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-2, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 6Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: virt-launcher-vm-0-t9knq
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:41Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-0 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-2, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Succeeded, conditions: [ { type: Ready, status: "True" } ] }
      - *a1
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:58:40Z }
        spec: { hard: { requests.memory: 14Gi } }
        status: { hard: { requests.memory: 14Gi }, used: { requests.memory: 10Gi } }
