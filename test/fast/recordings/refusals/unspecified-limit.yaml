# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:00:07.844Z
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
          creationTimestamp: 2026-12-26T09:00:05Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1" } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-64dd8f5c89"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-64dd8f5c89-gtzvt" is forbidden: failed quota: compute: must specify limits.cpu for: migrate'
    apps/v1 replicasets:
      - metadata:
          name: web-64d8cb46c
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:05Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 64d8cb46c } }
            spec: { containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
      - metadata:
          name: web-64dd8f5c89
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:06Z
          labels: { app: web, pod-template-hash: 64dd8f5c89 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64dd8f5c89 } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1" } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-64dd8f5c89-gtzvt" is forbidden: failed quota: compute: must specify limits.cpu for: migrate'
    v1 pods:
      - metadata:
          name: web-64d8cb46c-8jnm8
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T09:00:05Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64d8cb46c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" }, requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64d8cb46c-bjqvw
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T09:00:05Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64d8cb46c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" }, requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T09:00:05Z }
        spec: { hard: { limits.cpu: "2" } }
        status: { hard: { limits.cpu: "2" }, used: { limits.cpu: "2" } }
