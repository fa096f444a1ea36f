# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:56.085Z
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
          creationTimestamp: 2026-12-26T08:59:54Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-69954cf676"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-69954cf676-hbcwx" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
    apps/v1 replicasets:
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
      - metadata:
          name: web-69954cf676
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 69954cf676 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 69954cf676 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-69954cf676-hbcwx" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
    v1 pods:
      - metadata:
          name: web-64f4cffcbf-ngltz
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64f4cffcbf-sr6p9
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64f4cffcbf-xr55v
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:54Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
complete:
  time: 2026-12-26T08:59:58.684Z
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
          creationTimestamp: 2026-12-26T08:59:54Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          updatedReplicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-69954cf676" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 4
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 4 }
      - metadata:
          name: web-69954cf676
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 69954cf676 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 69954cf676 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-69954cf676-fjsgw
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:57Z
          labels: { app: web, pod-template-hash: 69954cf676 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-69954cf676, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-69954cf676-pbtcc
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 69954cf676 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-69954cf676, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-69954cf676-q8q9x
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 69954cf676 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-69954cf676, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:54Z }
        spec: { hard: { requests.cpu: "7" } }
        status: { hard: { requests.cpu: "7" }, used: { requests.cpu: "3" } }
