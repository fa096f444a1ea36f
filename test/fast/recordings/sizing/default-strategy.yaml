# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:48.314Z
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
          creationTimestamp: 2026-12-26T08:59:46Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 25%, maxSurge: 25% } }
        status:
          observedGeneration: 2
          replicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-75df75dc8f"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-75df75dc8f-k8brm" is forbidden: exceeded quota: compute, requested: requests.cpu=100m, used: requests.cpu=300m, limited: requests.cpu=300m'
    apps/v1 replicasets:
      - metadata:
          name: web-746986c99b
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 746986c99b }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 746986c99b } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
      - metadata:
          name: web-75df75dc8f
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 75df75dc8f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 75df75dc8f } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-75df75dc8f-k8brm" is forbidden: exceeded quota: compute, requested: requests.cpu=100m, used: requests.cpu=300m, limited: requests.cpu=300m'
    v1 pods:
      - metadata:
          name: web-746986c99b-6w9k5
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 746986c99b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-746986c99b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-746986c99b-bqhdx
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 746986c99b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-746986c99b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-746986c99b-vflvf
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 746986c99b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-746986c99b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:45Z }
        spec: { hard: { requests.cpu: 300m } }
        status: { hard: { requests.cpu: 300m }, used: { requests.cpu: 300m } }
complete:
  time: 2026-12-26T08:59:51.337Z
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
          creationTimestamp: 2026-12-26T08:59:46Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 25%, maxSurge: 25% } }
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
              message: ReplicaSet "web-75df75dc8f" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-746986c99b
          namespace: team
          uid: uid-2
          generation: 4
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 746986c99b }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 746986c99b } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 4 }
      - metadata:
          name: web-75df75dc8f
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 75df75dc8f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 75df75dc8f } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-75df75dc8f-25cd5
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:48Z
          labels: { app: web, pod-template-hash: 75df75dc8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-75df75dc8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-75df75dc8f-8lv9m
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 75df75dc8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-75df75dc8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-75df75dc8f-zpnl8
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 75df75dc8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-75df75dc8f, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:45Z }
        spec: { hard: { requests.cpu: 400m } }
        status: { hard: { requests.cpu: 400m }, used: { requests.cpu: 300m } }
