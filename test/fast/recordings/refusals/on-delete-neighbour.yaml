# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:00:11.992Z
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
          creationTimestamp: 2026-12-26T09:00:10Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "4" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-758dbcf886"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-758dbcf886-qgj4b" is forbidden: exceeded quota: compute, requested: requests.cpu=4, used: requests.cpu=6, limited: requests.cpu=6'
    apps/v1 replicasets:
      - metadata:
          name: web-679dd8c89b
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:10Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 679dd8c89b } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-758dbcf886
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:10Z
          labels: { app: web, pod-template-hash: 758dbcf886 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 758dbcf886 } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "4" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-758dbcf886-qgj4b" is forbidden: exceeded quota: compute, requested: requests.cpu=4, used: requests.cpu=6, limited: requests.cpu=6'
    apps/v1 statefulsets:
      - metadata: { name: db, namespace: team, uid: uid-4, generation: 2, creationTimestamp: 2026-12-26T09:00:10Z }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: db } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          serviceName: ""
          podManagementPolicy: OrderedReady
          updateStrategy: { type: OnDelete }
          persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Retain }
        status:
          observedGeneration: 2
          replicas: 1
          readyReplicas: 1
          currentReplicas: 1
          currentRevision: db-76cb9d88f6
          updateRevision: db-8559f78bf5
          collisionCount: 0
          availableReplicas: 1
    v1 pods:
      - metadata:
          name: db-0
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T09:00:10Z
          labels:
            app: db
            apps.kubernetes.io/pod-index: "0"
            controller-revision-hash: db-76cb9d88f6
            statefulset.kubernetes.io/pod-name: db-0
          ownerReferences: [ { apiVersion: apps/v1, kind: StatefulSet, name: db, uid: uid-4, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "4" } } } ]
          restartPolicy: Always
          nodeName: node-1
          hostname: db-0
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-679dd8c89b-t97bt
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T09:00:10Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-679dd8c89b, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T09:00:09Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
