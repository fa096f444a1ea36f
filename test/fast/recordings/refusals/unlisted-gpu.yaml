# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T09:00:11.374Z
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
          creationTimestamp: 2026-12-26T09:00:09Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "2", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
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
              message: Created new replica set "web-6dcc8756d"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6dcc8756d-d7phj" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=1, limited: requests.nvidia.com/gpu=1'
    apps/v1 replicasets:
      - metadata:
          name: web-6dcc8756d
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:09Z
          labels: { app: web, pod-template-hash: 6dcc8756d }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6dcc8756d } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "2", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6dcc8756d-d7phj" is forbidden: exceeded quota: gpus, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=1, limited: requests.nvidia.com/gpu=1'
      - metadata:
          name: web-8584cb59ff
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:09Z
          labels: { app: web, pod-template-hash: 8584cb59ff }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 8584cb59ff } }
            spec:
              containers: [ { name: app, image: app:1, resources: { limits: { cpu: "2", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-8584cb59ff-89mmq
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T09:00:09Z
          labels: { app: web, pod-template-hash: 8584cb59ff }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-8584cb59ff, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources: { limits: { cpu: "2", nvidia.com/gpu: "1" }, requests: { cpu: "2", nvidia.com/gpu: "1" } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T09:00:09Z }
        spec: { hard: { requests.cpu: "2" } }
        status: { hard: { requests.cpu: "2" }, used: { requests.cpu: "2" } }
      - metadata: { name: gpus, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T09:00:09Z }
        spec: { hard: { requests.nvidia.com/gpu: "1" } }
        status: { hard: { requests.nvidia.com/gpu: "1" }, used: { requests.nvidia.com/gpu: "1" } }
