# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

paused:
  time: 2026-12-26T08:59:29.582Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 3
          creationTimestamp: 2026-12-26T08:59:27Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
          paused: true
        status:
          observedGeneration: 3
          replicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-679dd8c89b-69zq9" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=2, limited: requests.cpu=2'
            - { type: Progressing, status: Unknown, reason: DeploymentPaused, message: Deployment is paused }
    apps/v1 replicasets:
      - &a1
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:59:27Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
      - &a2
        metadata:
          name: web-679dd8c89b
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:59:28Z
          labels: { app: web, pod-template-hash: 679dd8c89b }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 679dd8c89b } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-679dd8c89b-69zq9" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=2, limited: requests.cpu=2'
    v1 pods:
      - &a3
        metadata:
          name: web-64f4cffcbf-ld4zh
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:27Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a4
        metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:27Z }
        spec: { hard: { requests.cpu: "2" } }
        status: { hard: { requests.cpu: "2" }, used: { requests.cpu: "2" } }
resumed:
  time: 2026-12-26T08:59:30.510Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 4
          creationTimestamp: 2026-12-26T08:59:27Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 4
          replicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-679dd8c89b-69zq9" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=2, limited: requests.cpu=2'
            - { type: Progressing, status: Unknown, reason: DeploymentResumed, message: Deployment is resumed }
    apps/v1 replicasets:
      - *a1
      - *a2
    v1 pods:
      - *a3
    v1 resourcequotas:
      - *a4
