# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:57.778Z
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
          creationTimestamp: 2026-12-26T08:59:55Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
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
              message: Created new replica set "web-5748dc674c"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5748dc674c-cmzj5" is forbidden: exceeded quota: compute, requested: limits.memory=1536Mi, used: limits.memory=1536Mi, limited: limits.memory=2Gi'
    apps/v1 replicasets:
      - metadata:
          name: web-5748dc674c
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 5748dc674c }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 5748dc674c } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-5748dc674c-cmzj5" is forbidden: exceeded quota: compute, requested: limits.memory=1536Mi, used: limits.memory=1536Mi, limited: limits.memory=2Gi'
      - metadata:
          name: web-7675c96976
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 7675c96976 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 7675c96976 } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:1, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 limitranges:
      - metadata: { name: defaults, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { limits: [ { type: Container, default: { memory: 1536Mi }, defaultRequest: { memory: 1536Mi } } ] }
    v1 pods:
      - metadata:
          name: web-7675c96976-wldwn
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 7675c96976 }
          annotations:
            kubernetes.io/limit-ranger: "LimitRanger plugin set: memory request for init container migrate; memory limit for init container migrate"
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7675c96976, uid: uid-3, controller: true } ]
        spec:
          initContainers:
            - { name: migrate, image: migrate, resources: { limits: { memory: 1536Mi }, requests: { memory: 1536Mi } } }
          containers: [ { name: app, image: app:1, resources: { limits: { memory: 512Mi }, requests: { memory: 512Mi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { hard: { limits.memory: 2Gi }, scopes: [ NotTerminating ] }
        status: { hard: { limits.memory: 2Gi }, used: { limits.memory: 1536Mi } }
      - &a1
        metadata: { name: jobs, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { hard: { limits.memory: 1Gi }, scopes: [ Terminating ] }
        status: { hard: { limits.memory: 1Gi }, used: { limits.memory: "0" } }
complete:
  time: 2026-12-26T08:59:59.489Z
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
          creationTimestamp: 2026-12-26T08:59:55Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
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
              message: ReplicaSet "web-5748dc674c" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-5748dc674c
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 5748dc674c }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 5748dc674c } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-7675c96976
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 7675c96976 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 7675c96976 } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:1, resources: { limits: { memory: 512Mi } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 2 }
    v1 pods:
      - metadata:
          name: web-5748dc674c-n6qj7
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:57Z
          labels: { app: web, pod-template-hash: 5748dc674c }
          annotations:
            kubernetes.io/limit-ranger: "LimitRanger plugin set: memory request for init container migrate; memory limit for init container migrate"
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5748dc674c, uid: uid-2, controller: true } ]
        spec:
          initContainers:
            - { name: migrate, image: migrate, resources: { limits: { memory: 1536Mi }, requests: { memory: 1536Mi } } }
          containers: [ { name: app, image: app:2, resources: { limits: { memory: 512Mi }, requests: { memory: 512Mi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { hard: { limits.memory: 3Gi }, scopes: [ NotTerminating ] }
        status: { hard: { limits.memory: 3Gi }, used: { limits.memory: 1536Mi } }
      - *a1
