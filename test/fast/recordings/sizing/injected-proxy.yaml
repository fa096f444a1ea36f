# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:52.333Z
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
          creationTimestamp: 2026-12-26T08:59:50Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:3, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-56f5dc55bf"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-56f5dc55bf-4jcmq" is forbidden: exceeded quota: compute, requested: limits.cpu=3, used: limits.cpu=1, limited: limits.cpu=3'
    apps/v1 replicasets:
      - metadata:
          name: web-56f5dc55bf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:50Z
          labels: { app: web, pod-template-hash: 56f5dc55bf }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 56f5dc55bf } }
            spec: { containers: [ { name: app, image: app:3, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-56f5dc55bf-4jcmq" is forbidden: exceeded quota: compute, requested: limits.cpu=3, used: limits.cpu=1, limited: limits.cpu=3'
      - metadata:
          name: web-64d8cb46c
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:50Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64d8cb46c } }
            spec: { containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-64d8cb46c-kcldg
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:50Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64d8cb46c, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" }, requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:50Z }
        spec: { hard: { limits.cpu: "3" } }
        status: { hard: { limits.cpu: "3" }, used: { limits.cpu: "1" } }
complete:
  time: 2026-12-26T08:59:53.873Z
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
          creationTimestamp: 2026-12-26T08:59:50Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:3, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-56f5dc55bf" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-56f5dc55bf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:50Z
          labels: { app: web, pod-template-hash: 56f5dc55bf }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 56f5dc55bf } }
            spec: { containers: [ { name: app, image: app:3, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-64d8cb46c
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:50Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 64d8cb46c } }
            spec: { containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 2 }
    v1 pods:
      - metadata:
          name: web-56f5dc55bf-p4d8x
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: 56f5dc55bf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-56f5dc55bf, uid: uid-2, controller: true } ]
        spec:
          containers:
            - { name: app, image: app:3, resources: { limits: { cpu: "1" }, requests: { cpu: "1" } } }
            - name: proxy
              image: proxy
              resources: { limits: { cpu: "2", memory: 2Gi }, requests: { cpu: "2", memory: 2Gi } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:50Z }
        spec: { hard: { limits.cpu: "4" } }
        status: { hard: { limits.cpu: "4" }, used: { limits.cpu: "3" } }
