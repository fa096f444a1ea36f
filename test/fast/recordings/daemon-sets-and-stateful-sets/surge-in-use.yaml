# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:13.137Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - &a1
        metadata:
          name: agent-779bc79c5d
          namespace: team
          uid: uid-1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 779bc79c5d }
          annotations: { deprecated.daemonset.template.generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        data:
          spec:
            template:
              $patch: replace
              metadata: { labels: { app: agent } }
              spec:
                containers: [ { image: app:1, name: app, resources: { requests: { cpu: "1" } } } ]
                nodeSelector: { pool: team }
                restartPolicy: Always
        revision: 1
      - &a2
        metadata:
          name: agent-78b8479f48
          namespace: team
          uid: uid-3
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 78b8479f48 }
          annotations: { deprecated.daemonset.template.generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        data:
          spec:
            template:
              $patch: replace
              metadata: { annotations: { sandbox.quota-surge.io/start-ms: never }, labels: { app: agent } }
              spec:
                containers: [ { image: app:2, name: app, resources: { requests: { cpu: "1" } } } ]
                nodeSelector: { pool: team }
                restartPolicy: Always
        revision: 2
    apps/v1 daemonsets:
      - &a3
        metadata:
          name: agent
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:10Z
          annotations: { deprecated.daemonset.template.generation: "2" }
        spec:
          template:
            metadata: { labels: { app: agent }, annotations: { sandbox.quota-surge.io/start-ms: never } }
            spec:
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
              restartPolicy: Always
              nodeSelector: { pool: team }
          updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          currentNumberScheduled: 3
          numberMisscheduled: 0
          desiredNumberScheduled: 3
          numberReady: 3
          observedGeneration: 2
          numberAvailable: 3
    v1 events involvedObject.uid=uid-2,reason=FailedCreate:
      - metadata: { name: agent.18f4c215f4771107, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-sl5ng" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f695cb9d, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-cqqgs" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f7cd7246, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-g4jm2" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f9c8ffae, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-kntmc" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215fc7af983, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-6lzmm" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c21601903b58, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-vxctp" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2160b68985c, namespace: team, uid: uid-12, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-mwzfp" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161eca93d7, namespace: team, uid: uid-13, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-lf824" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c21645562256, namespace: team, uid: uid-14, creationTimestamp: 2026-12-26T08:59:12Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-rhsfj" is forbidden: exceeded quota: compute, requested: pods=1, used: pods=3, limited: pods=3'
        lastTimestamp: 2026-12-26T08:59:12Z
        count: 1
        type: Warning
    v1 pods:
      - &a4
        metadata:
          name: agent-7g6z2
          namespace: team
          uid: uid-15
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 779bc79c5d, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a5
        metadata:
          name: agent-8pnp2
          namespace: team
          uid: uid-16
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 779bc79c5d, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - &a6
        metadata:
          name: agent-xvd2n
          namespace: team
          uid: uid-17
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 779bc79c5d, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-18, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { pods: "3" } }
        status: { hard: { pods: "3" }, used: { pods: "3" } }
surging:
  time: 2026-12-26T08:59:14.461Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - *a1
      - *a2
    apps/v1 daemonsets:
      - *a3
    v1 pods:
      - *a4
      - *a5
      - metadata:
          name: agent-mpjjj
          namespace: team
          uid: uid-19
          generation: 1
          creationTimestamp: 2026-12-26T08:59:13Z
          labels: { app: agent, controller-revision-hash: 78b8479f48, pod-template-generation: "2" }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
      - *a6
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-18, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { pods: "6" } }
        status: { hard: { pods: "6" }, used: { pods: "4" } }
