# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:51.403Z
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
          creationTimestamp: 2026-12-26T08:59:49Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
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
              message: Created new replica set "web-89d486fdd"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-89d486fdd-h22h4" is forbidden: exceeded quota: compute, requested: requests.memory=20Gi, used: requests.memory=60Gi, limited: requests.memory=60Gi'
    apps/v1 replicasets:
      - metadata:
          name: web-5fb6ddd4c
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 5fb6ddd4c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 5fb6ddd4c } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { memory: 20Gi } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
      - metadata:
          name: web-89d486fdd
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 89d486fdd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 89d486fdd } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-89d486fdd-h22h4" is forbidden: exceeded quota: compute, requested: requests.memory=20Gi, used: requests.memory=60Gi, limited: requests.memory=60Gi'
    v1 pods:
      - metadata:
          name: web-5fb6ddd4c-94s7j
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 5fb6ddd4c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5fb6ddd4c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5fb6ddd4c-fcbsj
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 5fb6ddd4c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5fb6ddd4c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5fb6ddd4c-frhb7
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 5fb6ddd4c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5fb6ddd4c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:49Z }
        spec: { hard: { requests.memory: 60Gi } }
        status: { hard: { requests.memory: 60Gi }, used: { requests.memory: 60Gi } }
complete:
  time: 2026-12-26T08:59:54.328Z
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
          creationTimestamp: 2026-12-26T08:59:49Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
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
              message: ReplicaSet "web-89d486fdd" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-5fb6ddd4c
          namespace: team
          uid: uid-2
          generation: 4
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 5fb6ddd4c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 5fb6ddd4c } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { memory: 20Gi } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 4 }
      - metadata:
          name: web-89d486fdd
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:49Z
          labels: { app: web, pod-template-hash: 89d486fdd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 89d486fdd } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
              restartPolicy: Always
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-89d486fdd-6qwxd
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 89d486fdd }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-89d486fdd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-89d486fdd-7gh9m
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: 89d486fdd }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-89d486fdd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-89d486fdd-t7cl4
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: 89d486fdd }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-89d486fdd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { memory: 20Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:49Z }
        spec: { hard: { requests.memory: 80Gi } }
        status: { hard: { requests.memory: 80Gi }, used: { requests.memory: 60Gi } }
