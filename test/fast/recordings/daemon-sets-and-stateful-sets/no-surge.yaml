# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

rolling:
  time: 2026-12-26T08:59:12.163Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - metadata:
          name: agent-6b94d4f697
          namespace: team
          uid: uid-1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 6b94d4f697 }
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
      - metadata:
          name: agent-9cb897cb7
          namespace: team
          uid: uid-3
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 9cb897cb7 }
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
      - metadata:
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
          updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 1, maxSurge: 0 } }
        status:
          currentNumberScheduled: 3
          numberMisscheduled: 0
          desiredNumberScheduled: 3
          numberReady: 2
          observedGeneration: 2
          updatedNumberScheduled: 1
          numberAvailable: 2
          numberUnavailable: 1
    v1 pods:
      - metadata:
          name: agent-bfq4n
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 6b94d4f697, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-pz5dz
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 6b94d4f697, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-whlwg
          namespace: team
          uid: uid-6
          generation: 1
          creationTimestamp: 2026-12-26T08:59:11Z
          labels: { app: agent, controller-revision-hash: 9cb897cb7, pod-template-generation: "2" }
          annotations: { sandbox.quota-surge.io/start-ms: never }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "False" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { pods: "3" } }
        status: { hard: { pods: "3" }, used: { pods: "3" } }
