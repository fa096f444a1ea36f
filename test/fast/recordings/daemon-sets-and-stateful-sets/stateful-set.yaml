# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

rolling:
  time: 2026-12-26T08:59:12.431Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 statefulsets:
      - metadata: { name: db, namespace: team, uid: uid-1, generation: 2, creationTimestamp: 2026-12-26T08:59:10Z }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: db }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          serviceName: ""
          podManagementPolicy: OrderedReady
          updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 0 } }
          persistentVolumeClaimRetentionPolicy: { whenDeleted: Retain, whenScaled: Retain }
        status:
          observedGeneration: 2
          replicas: 2
          readyReplicas: 1
          currentReplicas: 1
          updatedReplicas: 1
          currentRevision: db-557b989d5
          updateRevision: db-67bb87957b
          collisionCount: 0
          availableReplicas: 1
    v1 pods:
      - metadata:
          name: db-0
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels:
            app: db
            apps.kubernetes.io/pod-index: "0"
            controller-revision-hash: db-557b989d5
            statefulset.kubernetes.io/pod-name: db-0
          ownerReferences: [ { apiVersion: apps/v1, kind: StatefulSet, name: db, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
          hostname: db-0
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: db-1
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:11Z
          labels:
            app: db
            apps.kubernetes.io/pod-index: "1"
            controller-revision-hash: db-67bb87957b
            statefulset.kubernetes.io/pod-name: db-1
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: StatefulSet, name: db, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
          hostname: db-1
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-4, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { pods: "2" } }
        status: { hard: { pods: "2" }, used: { pods: "2" } }
