# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:53.964Z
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
          creationTimestamp: 2026-12-26T08:59:52Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers:
                - name: app
                  image: app:2
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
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
              message: Created new replica set "web-6d964467bc"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6d964467bc-2trlp" is forbidden: exceeded quota: compute, requested: count/pods=1,limits.ephemeral-storage=1G,pods=1,requests.hugepages-2Mi=64Mi, used: count/pods=2,limits.ephemeral-storage=2G,pods=2,requests.hugepages-2Mi=128Mi, limited: count/pods=2,limits.ephemeral-storage=2G,pods=2,requests.hugepages-2Mi=128Mi'
    apps/v1 replicasets:
      - metadata:
          name: web-6d964467bc
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: 6d964467bc }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6d964467bc } }
            spec:
              containers:
                - name: app
                  image: app:2
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6d964467bc-2trlp" is forbidden: exceeded quota: compute, requested: count/pods=1,limits.ephemeral-storage=1G,pods=1,requests.hugepages-2Mi=64Mi, used: count/pods=2,limits.ephemeral-storage=2G,pods=2,requests.hugepages-2Mi=128Mi, limited: count/pods=2,limits.ephemeral-storage=2G,pods=2,requests.hugepages-2Mi=128Mi'
      - metadata:
          name: web-f5fc56766
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: f5fc56766 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: f5fc56766 } }
            spec:
              containers:
                - name: app
                  image: app:1
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
              restartPolicy: Always
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-f5fc56766-52lv9
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: f5fc56766 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-f5fc56766, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources:
                limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
                requests: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-f5fc56766-84k55
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: f5fc56766 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-f5fc56766, uid: uid-3, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:1
              resources:
                limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
                requests: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:52Z }
        spec:
          hard:
            count/pods: "2"
            limits.cpu: "3"
            limits.ephemeral-storage: 2G
            pods: "2"
            requests.hugepages-2Mi: 128Mi
        status:
          hard:
            count/pods: "2"
            limits.cpu: "3"
            limits.ephemeral-storage: 2G
            pods: "2"
            requests.hugepages-2Mi: 128Mi
          used:
            count/pods: "2"
            limits.cpu: "2"
            limits.ephemeral-storage: 2G
            pods: "2"
            requests.hugepages-2Mi: 128Mi
complete:
  time: 2026-12-26T08:59:56.642Z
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
          creationTimestamp: 2026-12-26T08:59:52Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web } }
            spec:
              containers:
                - name: app
                  image: app:2
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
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
              message: ReplicaSet "web-6d964467bc" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-6d964467bc
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: 6d964467bc }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata: { labels: { app: web, pod-template-hash: 6d964467bc } }
            spec:
              containers:
                - name: app
                  image: app:2
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
              restartPolicy: Always
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 2 }
      - metadata:
          name: web-f5fc56766
          namespace: team
          uid: uid-3
          generation: 3
          creationTimestamp: 2026-12-26T08:59:52Z
          labels: { app: web, pod-template-hash: f5fc56766 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: f5fc56766 } }
            spec:
              containers:
                - name: app
                  image: app:1
                  resources: { limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi } }
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 3 }
    v1 pods:
      - metadata:
          name: web-6d964467bc-ljx9c
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 6d964467bc }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6d964467bc, uid: uid-2, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:2
              resources:
                limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
                requests: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-6d964467bc-s2w5n
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:59:54Z
          labels: { app: web, pod-template-hash: 6d964467bc }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-6d964467bc, uid: uid-2, controller: true } ]
        spec:
          containers:
            - name: app
              image: app:2
              resources:
                limits: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
                requests: { cpu: "1", ephemeral-storage: 1G, hugepages-2Mi: 64Mi }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:52Z }
        spec:
          hard:
            count/pods: "3"
            limits.cpu: "3"
            limits.ephemeral-storage: 3G
            pods: "3"
            requests.hugepages-2Mi: 192Mi
        status:
          hard:
            count/pods: "3"
            limits.cpu: "3"
            limits.ephemeral-storage: 3G
            pods: "3"
            requests.hugepages-2Mi: 192Mi
          used:
            count/pods: "2"
            limits.cpu: "2"
            limits.ephemeral-storage: 2G
            pods: "2"
            requests.hugepages-2Mi: 128Mi
