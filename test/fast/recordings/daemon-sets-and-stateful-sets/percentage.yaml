# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:13.169Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - &a1
        metadata:
          name: agent-5dc45d44f9
          namespace: team
          uid: uid-1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 5dc45d44f9 }
          annotations: { deprecated.daemonset.template.generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        data:
          spec:
            template:
              $patch: replace
              metadata: { labels: { app: agent } }
              spec:
                containers: [ { image: app:2, name: app, resources: { requests: { cpu: "1" } } } ]
                nodeSelector: { pool: team }
                restartPolicy: Always
        revision: 2
      - &a2
        metadata:
          name: agent-65f5547d86
          namespace: team
          uid: uid-3
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 65f5547d86 }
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
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
              restartPolicy: Always
              nodeSelector: { pool: team }
          updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 50% } }
        status:
          currentNumberScheduled: 3
          numberMisscheduled: 0
          desiredNumberScheduled: 3
          numberReady: 3
          observedGeneration: 2
          numberAvailable: 3
    v1 events involvedObject.uid=uid-2,reason=FailedCreate:
      - metadata: { name: agent.18f4c215f6509279, namespace: team, uid: uid-6, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-xnwd2" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f76450ce, namespace: team, uid: uid-7, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-2p4jm" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f7c65849, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-2hn9g" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f8f35361, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-ccknq" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215f9aadec5, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-pcpb7" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c215fec70f02, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:10Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-xgm9c" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:10Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c21608a4669c, namespace: team, uid: uid-12, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-r5bbm" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161c5d5493, namespace: team, uid: uid-13, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-hnwn7" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c21642d8efee, namespace: team, uid: uid-14, creationTimestamp: 2026-12-26T08:59:12Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-mg2cf" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=3, limited: requests.cpu=3'
        lastTimestamp: 2026-12-26T08:59:12Z
        count: 1
        type: Warning
    v1 pods:
      - metadata:
          name: agent-658kg
          namespace: team
          uid: uid-15
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 65f5547d86, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-rxxtm
          namespace: team
          uid: uid-16
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 65f5547d86, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-xjgm8
          namespace: team
          uid: uid-17
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 65f5547d86, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-18, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { requests.cpu: "3" } }
        status: { hard: { requests.cpu: "3" }, used: { requests.cpu: "3" } }
complete:
  time: 2026-12-26T08:59:15.269Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - *a1
      - *a2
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
              containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
              restartPolicy: Always
              nodeSelector: { pool: team }
          updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 50% } }
        status:
          currentNumberScheduled: 3
          numberMisscheduled: 0
          desiredNumberScheduled: 3
          numberReady: 3
          observedGeneration: 2
          updatedNumberScheduled: 3
          numberAvailable: 3
    v1 pods:
      - metadata:
          name: agent-4tjwp
          namespace: team
          uid: uid-19
          generation: 1
          creationTimestamp: 2026-12-26T08:59:13Z
          labels: { app: agent, controller-revision-hash: 5dc45d44f9, pod-template-generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-td8d2
          namespace: team
          uid: uid-20
          generation: 1
          creationTimestamp: 2026-12-26T08:59:13Z
          labels: { app: agent, controller-revision-hash: 5dc45d44f9, pod-template-generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-vw7zb
          namespace: team
          uid: uid-21
          generation: 1
          creationTimestamp: 2026-12-26T08:59:13Z
          labels: { app: agent, controller-revision-hash: 5dc45d44f9, pod-template-generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-18, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { requests.cpu: "5" } }
        status: { hard: { requests.cpu: "5" }, used: { requests.cpu: "3" } }
