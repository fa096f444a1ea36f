# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

old pod terminating:
  time: 2026-12-26T08:59:48.190Z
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
          creationTimestamp: 2026-12-26T08:59:45Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/stop-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 1, maxSurge: 0 } }
        status:
          observedGeneration: 2
          replicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-74649f9865-2m2mp" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
            - type: Progressing
              status: "True"
              reason: ReplicaSetUpdated
              message: ReplicaSet "web-74649f9865" is progressing.
    apps/v1 replicasets:
      - &a2
        metadata:
          name: web-74649f9865
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:46Z
          labels: { app: web, pod-template-hash: 74649f9865 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 74649f9865 }
              annotations: { sandbox.quota-surge.io/stop-ms: never }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 2
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-74649f9865-2m2mp" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
      - &a3
        metadata:
          name: web-7c667b99dd
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:45Z
          labels: { app: web, pod-template-hash: 7c667b99dd }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata:
              labels: { app: web, pod-template-hash: 7c667b99dd }
              annotations: { sandbox.quota-surge.io/stop-ms: never }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 2 }
    v1 pods:
      - &a4
        metadata:
          name: web-7c667b99dd-52d2b
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:45Z
          labels: { app: web, pod-template-hash: 7c667b99dd }
          annotations: { sandbox.quota-surge.io/stop-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7c667b99dd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a5
        metadata:
          name: web-7c667b99dd-hzcvn
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:45Z
          labels: { app: web, pod-template-hash: 7c667b99dd }
          annotations: { sandbox.quota-surge.io/stop-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7c667b99dd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a6
        metadata:
          name: web-7c667b99dd-kqrh8
          namespace: team
          uid: uid-8
          generation: 2
          creationTimestamp: 2026-12-26T08:59:45Z
          deletionTimestamp: 2026-12-26T09:00:16Z
          deletionGracePeriodSeconds: 30
          labels: { app: web, pod-template-hash: 7c667b99dd }
          annotations: { sandbox.quota-surge.io/stop-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-7c667b99dd, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a7
        metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:45Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
still terminating:
  time: 2026-12-26T08:59:49.266Z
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
      - *a5
      - *a6
    v1 resourcequotas:
      - *a7
