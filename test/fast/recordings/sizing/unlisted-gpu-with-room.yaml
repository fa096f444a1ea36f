# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:55.612Z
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
          creationTimestamp: 2026-12-26T08:59:53Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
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
              message: Created new replica set "web-57448d4ccb"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-57448d4ccb-sdsj8" is forbidden: exceeded quota: compute, requested: cpu=1, used: cpu=2, limited: cpu=2'
    apps/v1 replicasets:
      - metadata:
          name: web-57448d4ccb
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 57448d4ccb }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 57448d4ccb } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-57448d4ccb-sdsj8" is forbidden: exceeded quota: compute, requested: cpu=1, used: cpu=2, limited: cpu=2'
      - metadata:
          name: web-774989f995
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 774989f995 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 774989f995 } }
            spec:
              containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-774989f995-mvslt
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 774989f995 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-774989f995, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources: { limits: { cpu: "1", nvidia.com/gpu: "1" }, requests: { cpu: "1", nvidia.com/gpu: "1" } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-774989f995-zzwzs
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 774989f995 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-774989f995, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources: { limits: { cpu: "1", nvidia.com/gpu: "1" }, requests: { cpu: "1", nvidia.com/gpu: "1" } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:53Z }
        spec: { hard: { cpu: "2", requests.nvidia.com/gpu: "3" } }
        status: { hard: { cpu: "2", requests.nvidia.com/gpu: "3" }, used: { cpu: "2", requests.nvidia.com/gpu: "2" } }
complete:
  time: 2026-12-26T08:59:58.277Z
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
          creationTimestamp: 2026-12-26T08:59:53Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 2
          updatedReplicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-57448d4ccb" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-57448d4ccb
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 57448d4ccb }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 57448d4ccb } }
            spec:
              containers: [ { name: app, image: app:2, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 2 }
      - metadata:
          name: web-774989f995
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 774989f995 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 774989f995 } }
            spec:
              containers: [ { name: app, image: app:1, resources: { limits: { cpu: "1", nvidia.com/gpu: "1" } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-57448d4ccb-2pr7l
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 57448d4ccb }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-57448d4ccb, uid: uid-2, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:2
              resources: { limits: { cpu: "1", nvidia.com/gpu: "1" }, requests: { cpu: "1", nvidia.com/gpu: "1" } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-57448d4ccb-g74ql
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:56Z
          labels: { app: web, pod-template-hash: 57448d4ccb }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-57448d4ccb, uid: uid-2, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:2
              resources: { limits: { cpu: "1", nvidia.com/gpu: "1" }, requests: { cpu: "1", nvidia.com/gpu: "1" } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:53Z }
        spec: { hard: { cpu: "3", requests.nvidia.com/gpu: "3" } }
        status: { hard: { cpu: "3", requests.nvidia.com/gpu: "3" }, used: { cpu: "2", requests.nvidia.com/gpu: "2" } }
