# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:28.735Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-1
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 1
          replicas: 4
          updatedReplicas: 4
          readyReplicas: 4
          availableReplicas: 4
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-64f4cffcbf" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 4, readyReplicas: 4, availableReplicas: 4, observedGeneration: 1 }
      - metadata:
          name: web-a19c192bb0
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:58:26Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web, uid: uid-4, controller: true } ]
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web, rollouts-pod-template-hash: a19c192bb0 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status:
          replicas: 0
          observedGeneration: 2
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-a19c192bb0-mmbjr" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=4, limited: pods=4'
    argoproj.io/v1alpha1 rollouts:
      - apiVersion: argoproj.io/v1alpha1
        kind: Rollout
        metadata:
          annotations: { rollout.argoproj.io/workload-generation: "1" }
          creationTimestamp: 2026-12-26T08:58:26Z
          generation: 1
          name: web
          namespace: team
          uid: uid-4
        spec:
          replicas: 4
          strategy: { canary: { maxSurge: 1 } }
          workloadRef: { apiVersion: apps/v1, kind: Deployment, name: web, scaleDown: onsuccess }
        status:
          currentPodHash: a19c192bb0
          currentStepIndex: 0
          observedGeneration: "1"
          phase: Progressing
          stableRS: a19c192bb0
          workloadObservedGeneration: "1"
    v1 pods:
      - metadata:
          name: web-64f4cffcbf-5gsfh
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64f4cffcbf-j6mj8
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64f4cffcbf-mf6k9
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-64f4cffcbf-t4lm8
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-64f4cffcbf, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:58:25Z }
        spec: { hard: { pods: "4" } }
        status: { hard: { pods: "4" }, used: { pods: "4" } }
complete:
  time: 2026-12-26T08:58:30.618Z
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
          creationTimestamp: 2026-12-26T08:58:25Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-64f4cffcbf" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-64f4cffcbf
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:58:25Z
          labels: { app: web, pod-template-hash: 64f4cffcbf }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-1, controller: true } ]
        spec:
          replicas: 0
          template:
            metadata: { labels: { app: web, pod-template-hash: 64f4cffcbf } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 0, observedGeneration: 2 }
      - metadata:
          name: web-a19c192bb0
          namespace: team
          uid: uid-3
          generation: 2
          creationTimestamp: 2026-12-26T08:58:26Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: argoproj.io/v1alpha1, kind: Rollout, name: web, uid: uid-4, controller: true } ]
        spec:
          replicas: 4
          template:
            metadata: { labels: { app: web, rollouts-pod-template-hash: a19c192bb0 } }
            spec: { containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ], restartPolicy: Always }
        status: { replicas: 4, readyReplicas: 4, availableReplicas: 4, observedGeneration: 2 }
    argoproj.io/v1alpha1 rollouts:
      - apiVersion: argoproj.io/v1alpha1
        kind: Rollout
        metadata:
          annotations: { rollout.argoproj.io/workload-generation: "2" }
          creationTimestamp: 2026-12-26T08:58:26Z
          generation: 1
          name: web
          namespace: team
          uid: uid-4
        spec:
          replicas: 4
          strategy: { canary: { maxSurge: 1 } }
          workloadRef: { apiVersion: apps/v1, kind: Deployment, name: web, scaleDown: onsuccess }
        status:
          currentPodHash: a19c192bb0
          currentStepIndex: 0
          observedGeneration: "1"
          phase: Healthy
          stableRS: a19c192bb0
          workloadObservedGeneration: "2"
    v1 pods:
      - metadata:
          name: web-a19c192bb0-khvc6
          namespace: team
          uid: uid-12
          generation: 1
          creationTimestamp: 2026-12-26T08:58:28Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-a19c192bb0, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-a19c192bb0-px88d
          namespace: team
          uid: uid-13
          generation: 1
          creationTimestamp: 2026-12-26T08:58:28Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-a19c192bb0, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-a19c192bb0-rvn4k
          namespace: team
          uid: uid-14
          generation: 1
          creationTimestamp: 2026-12-26T08:58:28Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-a19c192bb0, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-a19c192bb0-szsxf
          namespace: team
          uid: uid-15
          generation: 1
          creationTimestamp: 2026-12-26T08:58:28Z
          labels: { app: web, rollouts-pod-template-hash: a19c192bb0 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-a19c192bb0, uid: uid-3, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "2" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:58:25Z }
        spec: { hard: { pods: "8" } }
        status: { hard: { pods: "8" }, used: { pods: "4" } }
