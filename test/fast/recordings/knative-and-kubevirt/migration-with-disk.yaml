# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:44.740Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    kubevirt.io/v1 virtualmachineinstancemigrations:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:43Z, generation: 2, name: move, namespace: team, uid: uid-1 }
        spec: { vmiName: vm-0 }
        status: { conditions: [ { status: "True", type: migrationRejectedByResourceQuota } ], phase: Pending }
    v1 events involvedObject.uid=uid-2,reason=FailedCreate:
      - metadata: { name: vm-0.b5wjt, namespace: team, uid: uid-3, creationTimestamp: 2026-12-26T08:58:43Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-cb9z5" is forbidden: exceeded quota: compute, requested: requests.memory=4Gi, used: requests.memory=5Gi, limited: requests.memory=5Gi'
        lastTimestamp: 2026-12-26T08:58:43Z
      - metadata: { name: vm-0.d95ns, namespace: team, uid: uid-4, creationTimestamp: 2026-12-26T08:58:43Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-t4ztp" is forbidden: exceeded quota: compute, requested: requests.memory=4Gi, used: requests.memory=5Gi, limited: requests.memory=5Gi'
        lastTimestamp: 2026-12-26T08:58:43Z
    v1 pods:
      - metadata:
          name: hp-volume
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:43Z
          ownerReferences: [ { apiVersion: v1, kind: Pod, name: virt-launcher-vm-0-x5tfg, uid: uid-6, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: virt-launcher-vm-0-x5tfg
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:58:42Z
          labels: { kubevirt.io: virt-launcher }
          annotations: { kubevirt.io/domain: vm-0 }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-2, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:58:42Z }
        spec: { hard: { requests.memory: 5Gi } }
        status: { hard: { requests.memory: 5Gi }, used: { requests.memory: 5Gi } }
