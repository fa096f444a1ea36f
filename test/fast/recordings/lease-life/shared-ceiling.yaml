# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

all blocked:
  time: 2026-12-26T08:59:37.178Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: newer
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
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
              message: Created new replica set "newer-7fd5fd84c4"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-dnxwv" is forbidden: exceeded quota: compute, requested: requests.cpu=2,requests.memory=3Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
      - metadata:
          name: older
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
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
              message: Created new replica set "older-8565846658"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "older-8565846658-prkts" is forbidden: exceeded quota: compute, requested: requests.cpu=3,requests.memory=2Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
      - metadata:
          name: web
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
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
              message: Created new replica set "web-6b74cc7fdd"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6b74cc7fdd-m5qk6" is forbidden: exceeded quota: compute, requested: requests.cpu=2,requests.memory=1Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
    apps/v1 replicasets:
      - &a1
        metadata:
          name: newer-5fdf5fc875
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: newer, pod-template-hash: 5fdf5fc875 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: newer, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer, pod-template-hash: 5fdf5fc875 } }
            spec:
              containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: newer-7fd5fd84c4
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:34Z
          labels: { app: newer, pod-template-hash: 7fd5fd84c4 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: newer, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer, pod-template-hash: 7fd5fd84c4 } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-dnxwv" is forbidden: exceeded quota: compute, requested: requests.cpu=2,requests.memory=3Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
      - &a2
        metadata:
          name: older-674db8df9c
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: older, pod-template-hash: 674db8df9c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: older, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older, pod-template-hash: 674db8df9c } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: older-8565846658
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:33Z
          labels: { app: older, pod-template-hash: "8565846658" }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: older, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older, pod-template-hash: "8565846658" } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "older-8565846658-prkts" is forbidden: exceeded quota: compute, requested: requests.cpu=3,requests.memory=2Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
      - metadata:
          name: web-6b74cc7fdd
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: web, pod-template-hash: 6b74cc7fdd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-3, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6b74cc7fdd } }
            spec:
              containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6b74cc7fdd-m5qk6" is forbidden: exceeded quota: compute, requested: requests.cpu=2,requests.memory=1Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=7,requests.memory=6Gi'
      - metadata:
          name: web-6ddc7b8d8f
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-3, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6ddc7b8d8f } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - &a3
        metadata:
          name: newer-5fdf5fc875-vdzzd
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: newer, pod-template-hash: 5fdf5fc875 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: newer-5fdf5fc875, uid: uid-4, controller: true } ]
        spec:
          containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a4
        metadata:
          name: older-674db8df9c-rq7vf
          namespace: team
          uid: uid-13
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: older, pod-template-hash: 674db8df9c }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: older-674db8df9c, uid: uid-6, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6ddc7b8d8f-7p57m
          namespace: team
          uid: uid-14
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6ddc7b8d8f, uid: uid-9, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a13
        metadata: { name: compute, namespace: team, uid: uid-15, creationTimestamp: 2026-12-26T08:59:30Z }
        spec: { hard: { requests.cpu: "7", requests.memory: 6Gi } }
        status: { hard: { requests.cpu: "7", requests.memory: 6Gi }, used: { requests.cpu: "7", requests.memory: 6Gi } }
web complete:
  time: 2026-12-26T08:59:38.537Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a5
        metadata:
          name: newer
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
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
              message: Created new replica set "newer-7fd5fd84c4"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-w92qv" is forbidden: exceeded quota: compute, requested: requests.memory=3Gi, used: requests.memory=6Gi, limited: requests.memory=7Gi'
      - &a6
        metadata:
          name: older
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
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
              message: Created new replica set "older-8565846658"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "older-8565846658-kfqlh" is forbidden: exceeded quota: compute, requested: requests.cpu=3,requests.memory=2Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=9,requests.memory=7Gi'
      - &a7
        metadata:
          name: web
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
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
              message: ReplicaSet "web-6b74cc7fdd" has successfully progressed.
    apps/v1 replicasets:
      - *a1
      - &a8
        metadata:
          name: newer-7fd5fd84c4
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:34Z
          labels: { app: newer, pod-template-hash: 7fd5fd84c4 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: newer, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer, pod-template-hash: 7fd5fd84c4 } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-w92qv" is forbidden: exceeded quota: compute, requested: requests.memory=3Gi, used: requests.memory=6Gi, limited: requests.memory=7Gi'
      - *a2
      - &a9
        metadata:
          name: older-8565846658
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:33Z
          labels: { app: older, pod-template-hash: "8565846658" }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: older, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older, pod-template-hash: "8565846658" } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "older-8565846658-kfqlh" is forbidden: exceeded quota: compute, requested: requests.cpu=3,requests.memory=2Gi, used: requests.cpu=7,requests.memory=6Gi, limited: requests.cpu=9,requests.memory=7Gi'
      - &a10
        metadata:
          name: web-6b74cc7fdd
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:31Z
          labels: { app: web, pod-template-hash: 6b74cc7fdd }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-3, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6b74cc7fdd } }
            spec:
              containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - &a11
        metadata:
          name: web-6ddc7b8d8f
          namespace: team
          uid: uid-9
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: web, pod-template-hash: 6ddc7b8d8f }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-3, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 6ddc7b8d8f } }
            spec:
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 2 }
    v1 pods:
      - *a3
      - *a4
      - &a12
        metadata:
          name: web-6b74cc7fdd-j9m5j
          namespace: team
          uid: uid-16
          generation: 1
          creationTimestamp: 2026-12-26T08:59:37Z
          labels: { app: web, pod-template-hash: 6b74cc7fdd }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6b74cc7fdd, uid: uid-8, controller: true } ]
        spec:
          containers: [ { name: app, image: app:4, resources: { requests: { cpu: "2", memory: 1Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-15, creationTimestamp: 2026-12-26T08:59:30Z }
        spec: { hard: { requests.cpu: "9", requests.memory: 7Gi } }
        status: { hard: { requests.cpu: "9", requests.memory: 7Gi }, used: { requests.cpu: "7", requests.memory: 6Gi } }
turn of older:
  time: 2026-12-26T08:59:39.438Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a5
      - *a6
      - *a7
    apps/v1 replicasets:
      - *a1
      - *a8
      - *a2
      - *a9
      - *a10
      - *a11
    v1 pods:
      - *a3
      - *a4
      - *a12
    v1 resourcequotas:
      - *a13
older complete:
  time: 2026-12-26T08:59:41.225Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a14
        metadata:
          name: newer
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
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
              message: Created new replica set "newer-7fd5fd84c4"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-zxvnp" is forbidden: exceeded quota: compute, requested: requests.memory=3Gi, used: requests.memory=6Gi, limited: requests.memory=8Gi'
      - &a15
        metadata:
          name: older
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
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
              message: ReplicaSet "older-8565846658" has successfully progressed.
      - *a7
    apps/v1 replicasets:
      - *a1
      - &a16
        metadata:
          name: newer-7fd5fd84c4
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:34Z
          labels: { app: newer, pod-template-hash: 7fd5fd84c4 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: newer, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: newer, pod-template-hash: 7fd5fd84c4 } }
            spec:
              containers: [ { name: app, image: app:6, resources: { requests: { cpu: "2", memory: 3Gi } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "newer-7fd5fd84c4-zxvnp" is forbidden: exceeded quota: compute, requested: requests.memory=3Gi, used: requests.memory=6Gi, limited: requests.memory=8Gi'
      - &a17
        metadata:
          name: older-674db8df9c
          namespace: team
          uid: uid-6
          generation: 2
          creationTimestamp: 2026-12-26T08:59:30Z
          labels: { app: older, pod-template-hash: 674db8df9c }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: older, uid: uid-2, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: older, pod-template-hash: 674db8df9c } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 2 }
      - &a18
        metadata:
          name: older-8565846658
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:33Z
          labels: { app: older, pod-template-hash: "8565846658" }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: older, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: older, pod-template-hash: "8565846658" } }
            spec:
              containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - *a10
      - *a11
    v1 pods:
      - *a3
      - &a19
        metadata:
          name: older-8565846658-4hrwc
          namespace: team
          uid: uid-17
          generation: 1
          creationTimestamp: 2026-12-26T08:59:39Z
          labels: { app: older, pod-template-hash: "8565846658" }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: older-8565846658, uid: uid-7, controller: true } ]
        spec:
          containers: [ { name: app, image: app:5, resources: { requests: { cpu: "3", memory: 2Gi } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - *a12
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-15, creationTimestamp: 2026-12-26T08:59:30Z }
        spec: { hard: { requests.cpu: "10", requests.memory: 8Gi } }
        status: { hard: { requests.cpu: "10", requests.memory: 8Gi }, used: { requests.cpu: "7", requests.memory: 6Gi } }
turn of newer:
  time: 2026-12-26T08:59:42.135Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a14
      - *a15
      - *a7
    apps/v1 replicasets:
      - *a1
      - *a16
      - *a17
      - *a18
      - *a10
      - *a11
    v1 pods:
      - *a3
      - *a19
      - *a12
    v1 resourcequotas:
      - *a13
