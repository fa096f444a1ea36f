# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:25.457Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 replicasets:
      - metadata:
          name: web-defc95e0ed
          namespace: team
          uid: uid-1
          generation: 3
          creationTimestamp: 2026-12-26T08:58:22Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 6
          template:
            metadata: { labels: { app: web, rollouts-pod-template-hash: defc95e0ed } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 4
          readyReplicas: 4
          availableReplicas: 4
          observedGeneration: 3
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-defc95e0ed-k4lpc" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4'
    argoproj.io/v1alpha1 rollouts:
      - apiVersion: argoproj.io/v1alpha1
        kind: Rollout
        metadata: { creationTimestamp: 2026-12-26T08:58:22Z, generation: 2, name: web, namespace: team, uid: uid-2 }
        spec:
          replicas: 6
          strategy: { blueGreen: { activeService: active } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { image: app:1, name: app, resources: { requests: { cpu: "1" } } } ] }
        status:
          currentPodHash: defc95e0ed
          currentStepIndex: 0
          observedGeneration: "2"
          phase: Progressing
          stableRS: defc95e0ed
    v1 pods:
      - metadata:
          name: web-defc95e0ed-b28md
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:58:23Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-defc95e0ed, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-defc95e0ed-d8d7x
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:58:22Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-defc95e0ed, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-defc95e0ed-dcwvn
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:23Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-defc95e0ed, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-defc95e0ed-m5c47
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:58:23Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-defc95e0ed, uid: uid-1, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:58:22Z }
        spec: { hard: { pods: "4" } }
        status: { hard: { pods: "4" }, used: { pods: "4" } }
