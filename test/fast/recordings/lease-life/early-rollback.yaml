# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:24.522Z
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
          creationTimestamp: 2026-12-26T08:59:22Z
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
              message: 'pods "web-58fbd747d9-pzt75" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=4'
    apps/v1 replicasets:
      - metadata:
          name: web-58fbd747d9
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:23Z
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
              message: 'pods "web-58fbd747d9-pzt75" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=4, limited: requests.cpu=4'
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:22Z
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
      - &a1
        metadata:
          name: web-64f4cffcbf-p6zr7
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:22Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a2
        metadata:
          name: web-64f4cffcbf-zt2bw
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:22Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a6
        metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:22Z }
        spec: { hard: { requests.cpu: "4" } }
        status: { hard: { requests.cpu: "4" }, used: { requests.cpu: "4" } }
rolled back:
  time: 2026-12-26T08:59:26.445Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a3
        metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 3
          creationTimestamp: 2026-12-26T08:59:22Z
          annotations: { deployment.kubernetes.io/revision: "3" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 3
          replicas: 2
          updatedReplicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-64f4cffcbf" has successfully progressed.
    apps/v1 replicasets:
      - &a4
        metadata:
          name: web-58fbd747d9
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:23Z
          labels: { app: web, pod-template-hash: 58fbd747d9 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata:
              labels: { app: web, pod-template-hash: 58fbd747d9 }
              annotations: { sandbox.quota-surge.io/start-ms: never }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 2 }
      - &a5
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:22Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "3", deployment.kubernetes.io/revision-history: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
    v1 pods:
      - *a1
      - *a2
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:22Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "4" } }
lowered:
  time: 2026-12-26T08:59:27.420Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a3
    apps/v1 replicasets:
      - *a4
      - *a5
    v1 pods:
      - *a1
      - *a2
    v1 resourcequotas:
      - *a6
