# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

first new pod:
  time: 2026-12-26T08:59:57.184Z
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
          creationTimestamp: 2026-12-26T08:59:55Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 4
          updatedReplicas: 1
          readyReplicas: 3
          availableReplicas: 3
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
          creationTimestamp: 2026-12-26T08:59:55Z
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
      - metadata:
          name: web-6b4c6cfd45
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 6b4c6cfd45 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-58fbd747d9-jzrgf
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58fbd747d9, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
      - metadata:
          name: web-6b4c6cfd45-wjc94
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6b4c6cfd45-xcp9z
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6b4c6cfd45-xjx7w
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b4c6cfd45, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "5" } }
complete:
  time: 2026-12-26T09:00:00.612Z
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
          creationTimestamp: 2026-12-26T08:59:55Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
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
              message: ReplicaSet "web-58fbd747d9" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-58fbd747d9
          namespace: team
          uid: uid-2
          generation: 3
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata:
              labels: { app: web, pod-template-hash: 58fbd747d9 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 3 }
      - metadata:
          name: web-6b4c6cfd45
          namespace: team
          uid: uid-3
          generation: 4
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 6b4c6cfd45 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 6b4c6cfd45 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 4 }
    v1 pods:
      - metadata:
          name: web-58fbd747d9-84tvs
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:57Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58fbd747d9, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-58fbd747d9-jzrgf
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:55Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58fbd747d9, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-58fbd747d9-lzgcq
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:58Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58fbd747d9, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:55Z }
        spec: { hard: { requests.cpu: "7" } }
        status: { hard: { requests.cpu: "7" }, used: { requests.cpu: "6" } }
