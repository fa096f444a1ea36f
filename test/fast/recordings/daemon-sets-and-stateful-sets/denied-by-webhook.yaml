# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

denied:
  time: 2026-12-26T08:59:13.661Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - metadata:
          name: agent-7875586b78
          namespace: team
          uid: uid-1
          creationTimestamp: 2026-12-26T08:59:11Z
          labels: { app: agent, controller-revision-hash: 7875586b78 }
          annotations: { deprecated.daemonset.template.generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        data:
          spec:
            template:
              $patch: replace
              metadata: { labels: { app: agent } }
              spec:
                containers: [ { image: app:3, name: app, resources: { requests: { cpu: "1" } } } ]
                nodeSelector: { pool: team }
                restartPolicy: Always
        revision: 2
      - metadata:
          name: agent-cd877d6dd
          namespace: team
          uid: uid-3
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: cd877d6dd }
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
    apps/v1 daemonsets:
      - metadata:
          name: agent
          namespace: team
          uid: uid-2
          generation: 2
          creationTimestamp: 2026-12-26T08:59:10Z
          annotations: { deprecated.daemonset.template.generation: "2" }
        spec:
          template:
            metadata: { labels: { app: agent } }
            spec:
              containers: [ { name: app, image: app:3, resources: { requests: { cpu: "1" } } } ]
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
      - metadata: { name: agent.18f4c21619fbc746, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: admission webhook "team.example.com" denied the request: unsigned image'
        lastTimestamp: 2026-12-26T08:59:12Z
        count: 9
        type: Warning
    v1 pods:
      - metadata:
          name: agent-l64zx
          namespace: team
          uid: uid-7
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: cd877d6dd, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-px8lx
          namespace: team
          uid: uid-8
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: cd877d6dd, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-sftwr
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: cd877d6dd, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { pods: "3" } }
        status: { hard: { pods: "3" }, used: { pods: "3" } }
