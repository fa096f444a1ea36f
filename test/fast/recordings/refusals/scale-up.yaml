# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:00:06.445Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T09:00:04Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 8
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 4
          updatedReplicas: 4
          readyReplicas: 4
          availableReplicas: 4
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-6b4c6cfd45" has successfully progressed.
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6b4c6cfd45-jkv82" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=4, limited: requests.cpu=4'
    apps/v1 replicasets:
      - metadata:
          name: web-6b4c6cfd45
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 8
          template:
            metadata: { labels: { app: web, pod-template-hash: 6b4c6cfd45 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 4
          readyReplicas: 4
          availableReplicas: 4
          observedGeneration: 2
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6b4c6cfd45-jkv82" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=4, limited: requests.cpu=4'
    v1 pods:
      - metadata:
          name: web-6b4c6cfd45-4b4gl
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6b4c6cfd45-nkpvl
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6b4c6cfd45-sssgt
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6b4c6cfd45-vqlft
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T09:00:04Z }
        spec: { hard: { requests.cpu: "4" } }
        status: { hard: { requests.cpu: "4" }, used: { requests.cpu: "4" } }
