# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:16:23.550Z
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
          creationTimestamp: 2026-12-26T09:16:22Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 1
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "False"
              reason: ReplicaSetCreateError
              message: 'Failed to create new replica set "web-679dd8c89b": replicasets.apps "web-679dd8c89b" is forbidden: exceeded quota: compute, requested: count/replicasets.apps=1, used: count/replicasets.apps=1, limited: count/replicasets.apps=1'
    apps/v1 replicasets:
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:16:22Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-64f4cffcbf-bdw7n
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:16:22Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-4, creationTimestamp: 2026-12-26T09:16:22Z }
        spec: { hard: { count/replicasets.apps: "1" } }
        status: { hard: { count/replicasets.apps: "1" }, used: { count/replicasets.apps: "1" } }
