# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:44.792Z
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
      - metadata: { name: vm-0.jcm5r, namespace: team, uid: uid-3, creationTimestamp: 2026-12-26T08:58:43Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-lfgxt" is forbidden: exceeded quota: compute, requested: requests.memory=4Gi, used: requests.memory=8Gi, limited: requests.memory=8Gi'
        lastTimestamp: 2026-12-26T08:58:43Z
      - metadata: { name: vm-0.qpjgs, namespace: team, uid: uid-4, creationTimestamp: 2026-12-26T08:58:43Z }
        involvedObject: { kind: VirtualMachineInstance, namespace: team, name: vm-0, uid: uid-2, apiVersion: kubevirt.io/v1 }
        reason: FailedCreate
        message: 'Error creating pod: POST /api/v1/namespaces/team/pods answered 403: pods "virt-launcher-vm-0-hbbd5" is forbidden: exceeded quota: compute, requested: requests.memory=4Gi, used: requests.memory=8Gi, limited: requests.memory=8Gi'
        lastTimestamp: 2026-12-26T08:58:43Z
    v1 pods:
      - &a1
        metadata:
          name: virt-launcher-vm-0-t4nz6
          namespace: team
          uid: uid-5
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
      - &a2
        metadata:
          name: virt-launcher-vm-1-xsrlm
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:58:42Z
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
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:58:42Z }
        spec: { hard: { requests.memory: 8Gi } }
        status: { hard: { requests.memory: 8Gi }, used: { requests.memory: 8Gi } }
failed:
  time: 2026-12-26T08:58:46.522Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    kubevirt.io/v1 virtualmachineinstancemigrations:
      - apiVersion: kubevirt.io/v1
        kind: VirtualMachineInstanceMigration
        metadata: { creationTimestamp: 2026-12-26T08:58:43Z, generation: 4, name: move, namespace: team, uid: uid-1 }
        spec: { vmiName: vm-0 }
        status: { phase: Failed }
    v1 pods:
      - metadata:
          name: virt-launcher-vm-0-p8fqz
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:58:44Z
          labels: { kubevirt.io: virt-launcher, kubevirt.io/migrationJobUID: uid-1 }
          annotations: { kubevirt.io/domain: vm-0, sandbox.quota-surge.io/start-ms: never }
          ownerReferences:
            - { apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: vm-0, uid: uid-2, controller: true }
        spec:
          containers: [ { name: compute, image: virt-launcher, resources: { requests: { memory: 4Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Failed, conditions: [ { type: Ready, status: "False" } ] }
      - *a1
      - *a2
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:58:42Z }
        spec: { hard: { requests.memory: 12Gi } }
        status: { hard: { requests.memory: 12Gi }, used: { requests.memory: 8Gi } }
