# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

web blocked:
  time: 2026-12-26T08:59:33.786Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a1
        metadata:
          name: api
          namespace: team
          uid: uid-1
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api } }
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
              message: ReplicaSet "api-7c8b456df5" has successfully progressed.
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:32Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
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
              message: Created new replica set "web-67fc86c66"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-67fc86c66-qthf4" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
    apps/v1 replicasets:
      - &a2
        metadata:
          name: api-7c8b456df5
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: api, pod-template-hash: 7c8b456df5 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api, pod-template-hash: 7c8b456df5 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - &a3
        metadata:
          name: web-679dd8c89b
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:32Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 679dd8c89b } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
      - metadata:
          name: web-67fc86c66
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:32Z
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
              message: 'pods "web-67fc86c66-qthf4" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
    v1 pods:
      - &a4
        metadata:
          name: api-7c8b456df5-7dzdj
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: api, pod-template-hash: 7c8b456df5 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: api-7c8b456df5, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a5
        metadata:
          name: web-679dd8c89b-l5hp6
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:32Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-679dd8c89b, uid: uid-4, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a6
        metadata:
          name: web-679dd8c89b-mm6hj
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:32Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-679dd8c89b, uid: uid-4, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:31Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
opted out:
  time: 2026-12-26T08:59:35.092Z
  labels:
    kubernetes.io/metadata.name: team
  lists:
    apps/v1 deployments:
      - *a1
      - &a7
        metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 3
          creationTimestamp: 2026-12-26T08:59:32Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
          paused: true
        status:
          observedGeneration: 3
          replicas: 3
          updatedReplicas: 1
          readyReplicas: 2
          availableReplicas: 2
          conditions: [ { type: Progressing, status: Unknown, reason: DeploymentPaused, message: Deployment is paused } ]
    apps/v1 replicasets:
      - *a2
      - *a3
      - &a8
        metadata:
          name: web-67fc86c66
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:32Z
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
      - *a4
      - *a5
      - *a6
      - &a9
        metadata:
          name: web-67fc86c66-4hpfd
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:33Z
          labels: { app: web, pod-template-hash: 67fc86c66 }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-67fc86c66, uid: uid-5, controller: true } ]
        spec:
          containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:31Z }
        spec: { hard: { requests.cpu: "8" } }
        status: { hard: { requests.cpu: "8" }, used: { requests.cpu: "8" } }
opted in:
  time: 2026-12-26T08:59:35.970Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a1
      - *a7
    apps/v1 replicasets:
      - *a2
      - *a3
      - *a8
    v1 pods:
      - *a4
      - *a5
      - *a6
      - *a9
    v1 resourcequotas:
      - &a10
        metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:31Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "8" } }
api blocked:
  time: 2026-12-26T08:59:37.267Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a11
        metadata:
          name: api
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:31Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api } }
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
              message: Created new replica set "api-745584cf48"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "api-745584cf48-mqrmw" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=8, limited: requests.cpu=6'
      - *a7
    apps/v1 replicasets:
      - &a12
        metadata:
          name: api-745584cf48
          namespace: team
          uid: uid-13
          generation: 1
          creationTimestamp: 2026-12-26T08:59:35Z
          labels: { app: api, pod-template-hash: 745584cf48 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: api, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: api, pod-template-hash: 745584cf48 } }
            spec: { containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "api-745584cf48-mqrmw" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=8, limited: requests.cpu=6'
      - *a2
      - *a3
      - *a8
    v1 pods:
      - *a4
      - *a5
      - *a6
      - *a9
    v1 resourcequotas:
      - *a10
web resumed:
  time: 2026-12-26T08:59:38.139Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a11
      - metadata:
          name: web
          namespace: team
          uid: uid-2
          generation: 4
          creationTimestamp: 2026-12-26T08:59:32Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 4
          replicas: 3
          updatedReplicas: 1
          readyReplicas: 2
          availableReplicas: 2
          conditions: [ { type: Progressing, status: Unknown, reason: DeploymentResumed, message: Deployment is resumed } ]
    apps/v1 replicasets:
      - *a12
      - *a2
      - *a3
      - *a8
    v1 pods:
      - *a4
      - *a5
      - *a6
      - *a9
    v1 resourcequotas:
      - *a10
