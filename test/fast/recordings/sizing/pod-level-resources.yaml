# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:53.062Z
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
          creationTimestamp: 2026-12-26T08:59:51Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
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
              message: Created new replica set "web-5954798b4f"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5954798b4f-fctpt" is forbidden: exceeded quota: compute, requested: requests.cpu=1500m, used: requests.cpu=3, limited: requests.cpu=3'
    apps/v1 replicasets:
      - metadata:
          name: web-5954798b4f
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 5954798b4f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 5954798b4f } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5954798b4f-fctpt" is forbidden: exceeded quota: compute, requested: requests.cpu=1500m, used: requests.cpu=3, limited: requests.cpu=3'
      - metadata:
          name: web-7ff4f6d948
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 7ff4f6d948 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 7ff4f6d948 } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-7ff4f6d948-nmvkg
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 7ff4f6d948 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7ff4f6d948, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
          resources: { requests: { cpu: 1500m } }
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-7ff4f6d948-rhm72
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 7ff4f6d948 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7ff4f6d948, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
          resources: { requests: { cpu: 1500m } }
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:50Z }
        spec: { hard: { requests.cpu: "3" } }
        status: { hard: { requests.cpu: "3" }, used: { requests.cpu: "3" } }
complete:
  time: 2026-12-26T08:59:54.972Z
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
          creationTimestamp: 2026-12-26T08:59:51Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 2
          updatedReplicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-5954798b4f" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-5954798b4f
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 5954798b4f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 5954798b4f } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 2 }
      - metadata:
          name: web-7ff4f6d948
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 7ff4f6d948 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 7ff4f6d948 } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              resources: { requests: { cpu: 1500m } }
        status: { replicas: 0, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-5954798b4f-897qv
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 5954798b4f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5954798b4f, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
          resources: { requests: { cpu: 1500m } }
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5954798b4f-dplp2
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 5954798b4f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5954798b4f, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: 100m } } } ]
          restartPolicy: Always
          nodeName: node-1
          resources: { requests: { cpu: 1500m } }
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:50Z }
        spec: { hard: { requests.cpu: 4500m } }
        status: { hard: { requests.cpu: 4500m }, used: { requests.cpu: "3" } }
