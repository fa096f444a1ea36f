# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:53.409Z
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
            spec: { containers: [ { name: app, image: app:4, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-768fdd5dd"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-768fdd5dd-5mx2r" is forbidden: exceeded quota: compute, requested: limits.cpu=3, used: limits.cpu=1, limited: limits.cpu=2'
    apps/v1 replicasets:
      - metadata:
          name: web-64d8cb46c
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64d8cb46c } }
            spec: { containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-768fdd5dd
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 768fdd5dd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 768fdd5dd } }
            spec: { containers: [ { name: app, image: app:4, resources: { limits: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-768fdd5dd-5mx2r" is forbidden: exceeded quota: compute, requested: limits.cpu=3, used: limits.cpu=1, limited: limits.cpu=2'
    v1 pods:
      - metadata:
          name: web-64d8cb46c-2pkqn
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 64d8cb46c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64d8cb46c, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1" }, requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:50Z }
        spec: { hard: { limits.cpu: "2" } }
        status: { hard: { limits.cpu: "2" }, used: { limits.cpu: "1" } }
