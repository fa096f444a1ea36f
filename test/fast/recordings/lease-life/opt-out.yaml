# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:21.201Z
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
          creationTimestamp: 2026-12-26T08:59:19Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-58fbd747d9"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-58fbd747d9-xwp5z" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=4'
    apps/v1 replicasets:
      - metadata:
          name: web-58fbd747d9
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:19Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 58fbd747d9 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-58fbd747d9-xwp5z" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=4'
      - &a1
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:19Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
    v1 pods:
      - &a2
        metadata:
          name: web-64f4cffcbf-7tzz5
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:19Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a3
        metadata:
          name: web-64f4cffcbf-l4tbn
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:19Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:19Z }
        spec: { hard: { requests.cpu: "4" } }
        status: { hard: { requests.cpu: "4" }, used: { requests.cpu: "4" } }
opted out:
  time: 2026-12-26T08:59:22.602Z
  labels:
    kubernetes.io/metadata.name: team
  lists:
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:19Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          updatedReplicas: 1
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: ReplicaSetUpdated
              message: ReplicaSet "web-58fbd747d9" is progressing.
    apps/v1 replicasets:
      - metadata:
          name: web-58fbd747d9
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:19Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 58fbd747d9 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, observedGeneration: 1 }
      - *a1
    v1 pods:
      - metadata:
          name: web-58fbd747d9-kfqfs
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:21Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58fbd747d9, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
      - *a2
      - *a3
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:19Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
