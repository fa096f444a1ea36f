# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

web blocked:
  time: 2026-12-26T08:59:30.102Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: api
          namespace: team
          uid: uid-1
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api } }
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
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "api-578c5cd874" has successfully progressed.
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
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
              message: Created new replica set "web-67fc86c66"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-67fc86c66-lvkqq" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=5'
    apps/v1 replicasets:
      - &a1
        metadata:
          name: api-578c5cd874
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: api, pod-template-hash: 578c5cd874 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api, pod-template-hash: 578c5cd874 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - &a2
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-67fc86c66
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 67fc86c66 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-67fc86c66-lvkqq" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=5'
    v1 pods:
      - &a3
        metadata:
          name: api-578c5cd874-pc254
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: api, pod-template-hash: 578c5cd874 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: api-578c5cd874, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a4
        metadata:
          name: web-64f4cffcbf-jp45m
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-4, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:27Z }
        spec: { hard: { requests.cpu: "5" } }
        status: { hard: { requests.cpu: "5" }, used: { requests.cpu: "4" } }
api blocked:
  time: 2026-12-26T08:59:31.929Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: api
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api }, annotations: { sandbox.quota-surge.io/start-ms: never } }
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
              message: Created new replica set "api-6bd566976f"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "api-6bd566976f-4bsvg" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
      - &a5
        metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 2
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: ReplicaSetUpdated
              message: ReplicaSet "web-67fc86c66" is progressing.
    apps/v1 replicasets:
      - *a1
      - metadata:
          name: api-6bd566976f
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: api, pod-template-hash: 6bd566976f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: api, pod-template-hash: 6bd566976f }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "api-6bd566976f-4bsvg" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
      - *a2
      - &a6
        metadata:
          name: web-67fc86c66
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 67fc86c66 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, observedGeneration: 1 }
    v1 pods:
      - *a3
      - *a4
      - &a7
        metadata:
          name: web-67fc86c66-4hx9j
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-67fc86c66, uid: uid-5, controller: true } ]
        spec:
          containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:27Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
api complete:
  time: 2026-12-26T08:59:34.090Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a8
        metadata:
          name: api
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "api-6bd566976f" has successfully progressed.
      - *a5
    apps/v1 replicasets:
      - &a9
        metadata:
          name: api-578c5cd874
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: api, pod-template-hash: 578c5cd874 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: api, pod-template-hash: 578c5cd874 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 2 }
      - &a10
        metadata:
          name: api-6bd566976f
          namespace: team
          uid: uid-11
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: api, pod-template-hash: 6bd566976f }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: api, pod-template-hash: 6bd566976f }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - *a2
      - *a6
    v1 pods:
      - &a11
        metadata:
          name: api-6bd566976f-5htzr
          namespace: team
          uid: uid-13
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: api, pod-template-hash: 6bd566976f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: api-6bd566976f, uid: uid-11, controller: true } ]
        spec:
          containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - *a4
      - *a7
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:27Z }
        spec: { hard: { requests.cpu: "8" } }
        status: { hard: { requests.cpu: "8" }, used: { requests.cpu: "6" } }
web complete:
  time: 2026-12-26T08:59:35.807Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a8
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-67fc86c66" has successfully progressed.
    apps/v1 replicasets:
      - *a9
      - *a10
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-4
          generation: 2
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 2 }
      - metadata:
          name: web-67fc86c66
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { app: web, pod-template-hash: 67fc86c66 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - *a11
      - metadata:
          name: web-67fc86c66-4hx9j
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-67fc86c66, uid: uid-5, controller: true } ]
        spec:
          containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:27Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "4" } }
