# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:20:04.429Z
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
          creationTimestamp: 2026-12-26T09:20:02Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", memory: 1Gi } } } ]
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
              message: Created new replica set "web-596b994787"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-596b994787-s2jhp" is forbidden: exceeded quota: memory, requested: limits.memory=2Gi, used: limits.memory=1Gi, limited: limits.memory=2Gi'
    apps/v1 replicasets:
      - metadata:
          name: web-596b994787
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:20:02Z
          labels: { app: web, pod-template-hash: 596b994787 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 596b994787 } }
            spec:
              initContainers: [ { name: migrate, image: migrate, resources: {} } ]
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", memory: 1Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-596b994787-s2jhp" is forbidden: exceeded quota: memory, requested: limits.memory=2Gi, used: limits.memory=1Gi, limited: limits.memory=2Gi'
      - metadata:
          name: web-7db768b869
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:20:02Z
          labels: { app: web, pod-template-hash: 7db768b869 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 7db768b869 } }
            spec:
              containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 limitranges:
      - metadata: { name: defaults, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T09:20:02Z }
        spec:
          limits: [ { type: Container, default: { cpu: "2", memory: 2Gi }, defaultRequest: { cpu: "2", memory: 2Gi } } ]
    v1 pods:
      - metadata:
          name: web-7db768b869-ww6hx
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T09:20:02Z
          labels: { app: web, pod-template-hash: 7db768b869 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7db768b869, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources: { limits: { cpu: "1", memory: 1Gi }, requests: { cpu: "1", memory: 1Gi } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T09:20:02Z }
        spec: { hard: { limits.cpu: "2" } }
        status: { hard: { limits.cpu: "2" }, used: { limits.cpu: "1" } }
      - metadata: { name: memory, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T09:20:02Z }
        spec: { hard: { limits.memory: 2Gi } }
        status: { hard: { limits.memory: 2Gi }, used: { limits.memory: 1Gi } }
