# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:53.521Z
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
          creationTimestamp: 2026-12-26T08:59:51Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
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
              message: Created new replica set "web-54cdbb96d5"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-54cdbb96d5-k4t4t" is forbidden: exceeded quota: compute, requested: requests.cpu=4, used: requests.cpu=4, limited: requests.cpu=4'
    apps/v1 replicasets:
      - metadata:
          name: web-54cdbb96d5
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 54cdbb96d5 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 54cdbb96d5 } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-54cdbb96d5-k4t4t" is forbidden: exceeded quota: compute, requested: requests.cpu=4, used: requests.cpu=4, limited: requests.cpu=4'
      - metadata:
          name: web-58b9f45d44
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 58b9f45d44 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 58b9f45d44 } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 pods:
      - metadata:
          name: web-58b9f45d44-7262g
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 58b9f45d44 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-58b9f45d44, uid: uid-3, controller: true } ]
        spec:
          initContainers:
            - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
            - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:51Z }
        spec: { hard: { requests.cpu: "4" } }
        status: { hard: { requests.cpu: "4" }, used: { requests.cpu: "4" } }
complete:
  time: 2026-12-26T08:59:55.339Z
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
          creationTimestamp: 2026-12-26T08:59:51Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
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
              message: ReplicaSet "web-54cdbb96d5" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-54cdbb96d5
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 54cdbb96d5 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 54cdbb96d5 } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
              restartPolicy: Always
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - metadata:
          name: web-58b9f45d44
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:59:51Z
          labels: { app: web, pod-template-hash: 58b9f45d44 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 58b9f45d44 } }
            spec:
              initContainers:
                - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
                - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
              containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
              restartPolicy: Always
        status: { replicas: 0, observedGeneration: 2 }
    v1 pods:
      - metadata:
          name: web-54cdbb96d5-v4wt4
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:53Z
          labels: { app: web, pod-template-hash: 54cdbb96d5 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-54cdbb96d5, uid: uid-2, controller: true } ]
        spec:
          initContainers:
            - { name: proxy, image: proxy, resources: { requests: { cpu: "1" } }, restartPolicy: Always }
            - { name: migrate, image: migrate, resources: { requests: { cpu: "3" } } }
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:51Z }
        spec: { hard: { requests.cpu: "8" } }
        status: { hard: { requests.cpu: "8" }, used: { requests.cpu: "4" } }
