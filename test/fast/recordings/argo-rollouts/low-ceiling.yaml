# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:25.507Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 replicasets:
      - metadata:
          name: web-defc95e0ed
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:58:22Z
          labels: { app: web, rollouts-pod-template-hash: defc95e0ed }
          ownerReferences: [ { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web, rollouts-pod-template-hash: defc95e0ed } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status: { replicas: 4, readyReplicas: 4, availableReplicas: 4, observedGeneration: 2 }
      - metadata:
          name: web-eeb9001e37
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:58:24Z
          labels: { app: web, rollouts-pod-template-hash: eeb9001e37 }
          ownerReferences: [ { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web, rollouts-pod-template-hash: eeb9001e37 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 2
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-eeb9001e37-n59g7" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4'
    argoproj.io/v1alpha1 rollouts:
      - apiVersion: argoproj.io/v1alpha1
        kind: Rollout
        metadata: { creationTimestamp: 2026-12-26T08:58:22Z, generation: 2, name: web, namespace: team, uid: uid-2 }
        spec:
          replicas: 4
          strategy: { blueGreen: { activeService: active } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { image: app:2, name: app, resources: { requests: { cpu: "1" } } } ] }
        status:
          currentPodHash: eeb9001e37
          currentStepIndex: 0
          observedGeneration: "2"
          phase: Progressing
          stableRS: defc95e0ed
    v1 pods:
      - metadata:
          name: web-defc95e0ed-6hb28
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
      - metadata:
          name: web-defc95e0ed-9cns6
          namespace: team
          uid: uid-7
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
          name: web-defc95e0ed-jnwv6
          namespace: team
          uid: uid-8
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
          name: web-defc95e0ed-pxw6h
          namespace: team
          uid: uid-9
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
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:58:22Z }
        spec: { hard: { pods: "4" } }
        status: { hard: { pods: "4" }, used: { pods: "4" } }
