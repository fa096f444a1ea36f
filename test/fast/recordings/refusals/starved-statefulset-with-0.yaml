# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:00:08.655Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a1
        metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T09:00:06Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-6966b79555"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6966b79555-xcjnt" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=1, limited: pods=1'
    apps/v1 replicasets:
      - &a2
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:06Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - &a3
        metadata:
          name: web-6966b79555
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:07Z
          labels: { app: web, pod-template-hash: 6966b79555 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6966b79555 } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6966b79555-xcjnt" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=1, limited: pods=1'
    apps/v1 statefulsets:
      - metadata: { name: db, namespace: team, uid: uid-4, generation: 1, creationTimestamp: 2026-12-26T09:00:07Z }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: db } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          serviceName: ""
          podManagementPolicy: OrderedReady
          updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 0 } }
          persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Retain }
        status:
          observedGeneration: 1
          replicas: 0
          currentRevision: db-7749bf48dd
          updateRevision: db-7749bf48dd
          collisionCount: 0
          availableReplicas: 0
    v1 pods:
      - &a4
        metadata:
          name: web-64f4cffcbf-trl8r
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T09:00:06Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a5
        metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T09:00:06Z }
        spec: { hard: { pods: "1" } }
        status: { hard: { pods: "1" }, used: { pods: "1" } }
neighbour gone:
  time: 2026-12-26T09:00:09.606Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a1
    apps/v1 replicasets:
      - *a2
      - *a3
    v1 pods:
      - *a4
    v1 resourcequotas:
      - *a5
