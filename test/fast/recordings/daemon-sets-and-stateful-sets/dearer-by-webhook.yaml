# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:59:13.682Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 controllerrevisions controller-revision-hash:
      - metadata:
          name: agent-84c68b84b7
          namespace: team
          uid: uid-1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 84c68b84b7 }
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
          name: agent-d88b7998f
          namespace: team
          uid: uid-3
          creationTimestamp: 2026-12-26T08:59:11Z
          labels: { app: agent, controller-revision-hash: d88b7998f }
          annotations: { deprecated.daemonset.template.generation: "2" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        data:
          spec:
            template:
              $patch: replace
              metadata: { labels: { app: agent } }
              spec:
                containers: [ { image: app:4, name: app, resources: { requests: { cpu: 100m } } } ]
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
            metadata: { labels: { app: agent } }
            spec:
              containers: [ { name: app, image: app:4, resources: { requests: { cpu: 100m } } } ]
              restartPolicy: Always
              nodeSelector: { pool: team }
          updateStrategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 3 } }
        status:
          currentNumberScheduled: 3
          numberMisscheduled: 0
          desiredNumberScheduled: 3
          numberReady: 3
          observedGeneration: 2
          numberAvailable: 3
    apps/v1 deployments:
      - metadata:
          name: web
          namespace: team
          uid: uid-4
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          annotations: { deployment.kubernetes.io/revision: "1" }
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3" } } } ], restartPolicy: Always }
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 1 } }
        status:
          observedGeneration: 1
          replicas: 1
          updatedReplicas: 1
          readyReplicas: 1
          availableReplicas: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-5b468d9968" has successfully progressed.
    apps/v1 replicasets:
      - metadata:
          name: web-5b468d9968
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: web, pod-template-hash: 5b468d9968 }
          annotations: { deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web, uid: uid-4, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata: { labels: { app: web, pod-template-hash: 5b468d9968 } }
            spec: { containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3" } } } ], restartPolicy: Always }
        status: { replicas: 1, readyReplicas: 1, availableReplicas: 1, observedGeneration: 1 }
    v1 events involvedObject.uid=uid-2,reason=FailedCreate:
      - metadata: { name: agent.18f4c2161abfcd2a, namespace: team, uid: uid-8, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-h95pd" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161c26ab75, namespace: team, uid: uid-9, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-mw4tt" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161ce27cf8, namespace: team, uid: uid-10, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-r82q7" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161d443400, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-pd2kz" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2161e864f34, namespace: team, uid: uid-12, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-q95rw" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c216245228f1, namespace: team, uid: uid-13, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-ff2pn" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c2162e716192, namespace: team, uid: uid-14, creationTimestamp: 2026-12-26T08:59:11Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-nm5fx" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:11Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c216420aa6fc, namespace: team, uid: uid-15, creationTimestamp: 2026-12-26T08:59:12Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-jkl7d" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:12Z
        count: 1
        type: Warning
      - metadata: { name: agent.18f4c21668af599e, namespace: team, uid: uid-16, creationTimestamp: 2026-12-26T08:59:12Z }
        involvedObject: { kind: DaemonSet, namespace: team, name: agent, uid: uid-2, apiVersion: apps/v1 }
        reason: FailedCreate
        message: 'Error creating: pods "agent-mzlz5" is forbidden: exceeded quota: compute, requested: requests.cpu=1, used: requests.cpu=6, limited: requests.cpu=6'
        lastTimestamp: 2026-12-26T08:59:12Z
        count: 1
        type: Warning
    v1 pods:
      - metadata:
          name: agent-2r9xv
          namespace: team
          uid: uid-17
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 84c68b84b7, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-3
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-mhz8b
          namespace: team
          uid: uid-18
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 84c68b84b7, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-1
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: agent-prpzd
          namespace: team
          uid: uid-19
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: agent, controller-revision-hash: 84c68b84b7, pod-template-generation: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: uid-2, controller: true } ]
        spec:
          containers: [ { name: app, image: app:1, resources: { requests: { cpu: "1" } } } ]
          restartPolicy: Always
          nodeSelector: { pool: team }
          nodeName: team-2
          affinity: {}
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-5b468d9968-sxnvc
          namespace: team
          uid: uid-20
          generation: 1
          creationTimestamp: 2026-12-26T08:59:10Z
          labels: { app: web, pod-template-hash: 5b468d9968 }
          ownerReferences: [ { apiVersion: apps/v1, kind: ReplicaSet, name: web-5b468d9968, uid: uid-5, controller: true } ]
        spec:
          containers: [ { name: app, image: app:2, resources: { requests: { cpu: "3" } } } ]
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-21, creationTimestamp: 2026-12-26T08:59:10Z }
        spec: { hard: { requests.cpu: "6" } }
        status: { hard: { requests.cpu: "6" }, used: { requests.cpu: "6" } }
