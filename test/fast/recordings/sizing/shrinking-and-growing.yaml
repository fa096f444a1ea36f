# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:56.199Z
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
          creationTimestamp: 2026-12-26T08:59:54Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-5f857d8f7b"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5f857d8f7b-z7mlh" is forbidden: exceeded quota: compute, requested: cpu=500m, used: cpu=6, limited: cpu=6'
    apps/v1 replicasets:
      - metadata:
          name: web-5f857d8f7b
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 5f857d8f7b }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 5f857d8f7b } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5f857d8f7b-z7mlh" is forbidden: exceeded quota: compute, requested: cpu=500m, used: cpu=6, limited: cpu=6'
      - metadata:
          name: web-6ddc7b8d8f
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 6ddc7b8d8f } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-6ddc7b8d8f-jr2rp
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6ddc7b8d8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6ddc7b8d8f-m7hfn
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6ddc7b8d8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6ddc7b8d8f-wwv8r
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6ddc7b8d8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:54Z }
        spec: { hard: { cpu: "6", memory: 9Gi } }
        status: { hard: { cpu: "6", memory: 9Gi }, used: { cpu: "6", memory: 3Gi } }
complete:
  time: 2026-12-26T08:59:59.214Z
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
          creationTimestamp: 2026-12-26T08:59:54Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          updatedReplicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-5f857d8f7b" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-5f857d8f7b
          namespace: team
          uid: uid-2
          generation: 3
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 5f857d8f7b }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 5f857d8f7b } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 3 }
      - metadata:
          name: web-6ddc7b8d8f
          namespace: team
          uid: uid-3
          generation: 4
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 6ddc7b8d8f } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 4 }
    v1 pods:
      - metadata:
          name: web-5f857d8f7b-5rrpz
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 5f857d8f7b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5f857d8f7b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5f857d8f7b-f7x4c
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:57Z
          labels: { app: web, pod-template-hash: 5f857d8f7b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5f857d8f7b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5f857d8f7b-gvdrj
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:57Z
          labels: { app: web, pod-template-hash: 5f857d8f7b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5f857d8f7b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 500m, memory: 3Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:54Z }
        spec: { hard: { cpu: 6500m, memory: 10Gi } }
        status: { hard: { cpu: 6500m, memory: 10Gi }, used: { cpu: 1500m, memory: 9Gi } }
