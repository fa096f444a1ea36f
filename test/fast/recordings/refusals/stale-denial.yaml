# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

denied by a LimitRange:
  time: 2026-12-26T09:00:07.513Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - &a1
        metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T09:00:04Z
          annotations: { deployment.kubernetes.io/revision: "2" }
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          replicas: 3
          readyReplicas: 3
          availableReplicas: 3
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-6966b79555"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6966b79555-lm9fv" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
    apps/v1 replicasets:
      - &a2
        metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 3
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 3, readyReplicas: 3, availableReplicas: 3, observedGeneration: 1 }
      - &a3
        metadata:
          name: web-6966b79555
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T09:00:05Z
          labels: { app: web, pod-template-hash: 6966b79555 }
          annotations: { deployment.kubernetes.io/revision: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 6966b79555 } }
            spec: { containers: [ { name: app, image: app:3, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-6966b79555-lm9fv" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
    v1 events involvedObject.uid=uid-3,reason=FailedCreate:
      - &a4
        metadata:
          name: web-6966b79555.18f4c2229b8411b9
          namespace: team
          uid: uid-6
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-lm9fv" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a5
        metadata:
          name: web-6966b79555.18f4c2229c9481a4
          namespace: team
          uid: uid-7
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-5xgrn" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a6
        metadata:
          name: web-6966b79555.18f4c2229cf45b35
          namespace: team
          uid: uid-8
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-qssd9" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a7
        metadata:
          name: web-6966b79555.18f4c2229d7ce2d5
          namespace: team
          uid: uid-9
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-24f4p" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a8
        metadata:
          name: web-6966b79555.18f4c222a0fc210c
          namespace: team
          uid: uid-10
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-ntd6c" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a9
        metadata:
          name: web-6966b79555.18f4c222a636d2b0
          namespace: team
          uid: uid-11
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-p6fz6" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a10
        metadata:
          name: web-6966b79555.18f4c222affcff51
          namespace: team
          uid: uid-12
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-n4q9f" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a11
        metadata:
          name: web-6966b79555.18f4c222c387e443
          namespace: team
          uid: uid-13
          creationTimestamp: 2026-12-26T09:00:05Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-bhjwk" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:05Z
        count: 1
        type: Warning
      - &a12
        metadata:
          name: web-6966b79555.18f4c222e9f6ddc9
          namespace: team
          uid: uid-14
          creationTimestamp: 2026-12-26T09:00:06Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "web-6966b79555-2lldf" is forbidden: minimum memory usage per Pod is 1Gi.  No request is specified'
        lastTimestamp: 2026-12-26T09:00:06Z
        count: 1
        type: Warning
    v1 limitranges:
      - metadata: { name: strict, namespace: team, uid: uid-15, creationTimestamp: 2026-12-26T09:00:05Z }
        spec: { limits: [ { type: Pod, min: { memory: 1Gi } } ] }
    v1 pods:
      - &a13
        metadata:
          name: web-64f4cffcbf-22kcm
          namespace: team
          uid: uid-16
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a14
        metadata:
          name: web-64f4cffcbf-q99xr
          namespace: team
          uid: uid-17
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a15
        metadata:
          name: web-64f4cffcbf-wl67n
          namespace: team
          uid: uid-18
          generation: 1
          creationTimestamp: 2026-12-26T09:00:04Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - &a16
        metadata: { name: compute, namespace: team, uid: uid-19, creationTimestamp: 2026-12-26T09:00:04Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
LimitRange gone:
  time: 2026-12-26T09:00:08.993Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - *a1
    apps/v1 replicasets:
      - *a2
      - *a3
    v1 events involvedObject.uid=uid-3,reason=FailedCreate:
      - *a4
      - *a5
      - *a6
      - *a7
      - *a8
      - *a9
      - *a10
      - *a11
      - *a12
      - metadata:
          name: web-6966b79555.18f4c223368e7317
          namespace: team
          uid: uid-20
          creationTimestamp: 2026-12-26T09:00:07Z
        involvedObject: { kind: ReplicaSet, namespace: team, name: web-6966b79555, uid: uid-3, apiVersion: apps/v1 }
        reason: FailedCreate
        message: '(combined from similar events): Error creating: pods "web-6966b79555-8b5rw" is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T09:00:07Z
        count: 1
        type: Warning
    v1 pods:
      - *a13
      - *a14
      - *a15
    v1 resourcequotas:
      - *a16
