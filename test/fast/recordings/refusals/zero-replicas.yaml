# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

rolled at zero:
  time: 2026-12-26T09:00:06.867Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a1
        metadata:
          name: off
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T09:00:04Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: off } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "off-84f655b8bd" has successfully progressed.
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 1
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-64f4cffcbf" has successfully progressed.
    apps/v1 replicasets:
      - &a2
        metadata:
          name: off-7c8fbc958c
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: off, pod-template-hash: 7c8fbc958c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: off, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: off, pod-template-hash: 7c8fbc958c } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 1 }
      - &a3
        metadata:
          name: off-84f655b8bd
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T09:00:05Z
          labels: { app: off, pod-template-hash: 84f655b8bd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: off, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: off, pod-template-hash: 84f655b8bd } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 1 }
      - &a4
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - &a5
        metadata:
          name: web-64f4cffcbf-r2b84
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-5, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a6
        metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T09:00:04Z }
        spec: { hard: { requests.cpu: "2" } }
        status: { hard: { requests.cpu: "2" }, used: { requests.cpu: "2" } }
neighbour blocked:
  time: 2026-12-26T09:00:08.325Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a1
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T09:00:04Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-cbcb7db98"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-cbcb7db98-gllr5" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=2, limited: requests.cpu=2'
    apps/v1 replicasets:
      - *a2
      - *a3
      - *a4
      - metadata:
          name: web-cbcb7db98
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T09:00:06Z
          labels: { app: web, pod-template-hash: cbcb7db98 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: cbcb7db98 } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-cbcb7db98-gllr5" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=2, limited: requests.cpu=2'
    v1 pods:
      - *a5
    v1 resourcequotas:
      - *a6
