# Written by `npm run test:record`. Do not edit. An alias stands for an object that has not changed.

blocked:
  time: 2026-12-26T08:58:42.680Z
  labels:
    kubernetes.io/metadata.name: team
    quota-surge.io/enabled: "true"
  lists:
    apps/v1 deployments:
      - metadata:
          name: web-1-deployment
          namespace: team
          uid: uid-1
          generation: 2
          creationTimestamp: 2026-12-26T08:58:39Z
          labels: { serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2", deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: serving.knative.dev/v1, kind: Service, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata:
              labels: { serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
              annotations: { autoscaling.knative.dev/min-scale: "2" }
            spec:
              containers:
                - { name: user-container, image: web-1, resources: { limits: { nvidia.com/gpu: "1" } } }
                - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 25% } }
        status:
          observedGeneration: 2
          replicas: 2
          updatedReplicas: 2
          readyReplicas: 2
          availableReplicas: 2
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetAvailable
              message: ReplicaSet "web-1-deployment-6494d7dddf" has successfully progressed.
      - metadata:
          name: web-2-deployment
          namespace: team
          uid: uid-3
          generation: 1
          creationTimestamp: 2026-12-26T08:58:41Z
          labels: { serving.knative.dev/revision: web-2, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2", deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: serving.knative.dev/v1, kind: Service, name: web, uid: uid-2, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { serving.knative.dev/revision: web-2, serving.knative.dev/service: web }
              annotations: { autoscaling.knative.dev/min-scale: "2" }
            spec:
              containers:
                - { name: user-container, image: web-2, resources: { limits: { nvidia.com/gpu: "1" } } }
                - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
              restartPolicy: Always
          strategy: { type: RollingUpdate, rollingUpdate: { maxUnavailable: 0, maxSurge: 25% } }
        status:
          observedGeneration: 1
          conditions:
            - type: Progressing
              status: "True"
              reason: NewReplicaSetCreated
              message: Created new replica set "web-2-deployment-5d4785d669"
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-2-deployment-5d4785d669-zt58h" is forbidden: exceeded quota: compute, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
    apps/v1 replicasets:
      - metadata:
          name: web-1-deployment-6494d7dddf
          namespace: team
          uid: uid-4
          generation: 2
          creationTimestamp: 2026-12-26T08:58:39Z
          labels: { pod-template-hash: 6494d7dddf, serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2", deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web-1-deployment, uid: uid-1, controller: true } ]
        spec:
          replicas: 2
          template:
            metadata:
              labels: { pod-template-hash: 6494d7dddf, serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
              annotations: { autoscaling.knative.dev/min-scale: "2" }
            spec:
              containers:
                - { name: user-container, image: web-1, resources: { limits: { nvidia.com/gpu: "1" } } }
                - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
              restartPolicy: Always
        status: { replicas: 2, readyReplicas: 2, availableReplicas: 2, observedGeneration: 2 }
      - metadata:
          name: web-2-deployment-5d4785d669
          namespace: team
          uid: uid-5
          generation: 1
          creationTimestamp: 2026-12-26T08:58:41Z
          labels: { pod-template-hash: 5d4785d669, serving.knative.dev/revision: web-2, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2", deployment.kubernetes.io/revision: "1" }
          ownerReferences: [ { apiVersion: apps/v1, kind: Deployment, name: web-2-deployment, uid: uid-3, controller: true } ]
        spec:
          replicas: 1
          template:
            metadata:
              labels: { pod-template-hash: 5d4785d669, serving.knative.dev/revision: web-2, serving.knative.dev/service: web }
              annotations: { autoscaling.knative.dev/min-scale: "2" }
            spec:
              containers:
                - { name: user-container, image: web-2, resources: { limits: { nvidia.com/gpu: "1" } } }
                - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
              restartPolicy: Always
        status:
          replicas: 0
          observedGeneration: 1
          conditions:
            - type: ReplicaFailure
              status: "True"
              reason: FailedCreate
              message: 'pods "web-2-deployment-5d4785d669-zt58h" is forbidden: exceeded quota: compute, requested: requests.nvidia.com/gpu=1, used: requests.nvidia.com/gpu=2, limited: requests.nvidia.com/gpu=2'
    serving.knative.dev/v1 routes:
      - apiVersion: serving.knative.dev/v1
        kind: Route
        metadata: { creationTimestamp: 2026-12-26T08:58:40Z, generation: 1, name: legacy, namespace: team, uid: uid-8 }
        spec: { traffic: [ { percent: 100, revisionName: web-1 } ] }
    serving.knative.dev/v1 services:
      - apiVersion: serving.knative.dev/v1
        kind: Service
        metadata: { creationTimestamp: 2026-12-26T08:58:39Z, generation: 2, name: web, namespace: team, uid: uid-2 }
        spec:
          template:
            metadata: { annotations: { autoscaling.knative.dev/min-scale: "2" }, name: web-2 }
            spec: { containers: [ { image: web-2, resources: { limits: { nvidia.com/gpu: "1" } } } ] }
        status:
          latestCreatedRevisionName: web-2
          latestReadyRevisionName: web-1
          observedGeneration: 2
          traffic: [ { revisionName: web-1 } ]
    v1 pods:
      - metadata:
          name: web-1-deployment-6494d7dddf-6rpj2
          namespace: team
          uid: uid-9
          generation: 1
          creationTimestamp: 2026-12-26T08:58:40Z
          labels: { pod-template-hash: 6494d7dddf, serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2" }
          ownerReferences:
            - apiVersion: apps/v1
              kind: ReplicaSet
              name: web-1-deployment-6494d7dddf
              uid: uid-4
              controller: true
        spec:
          containers:
            - name: user-container
              image: web-1
              resources: { limits: { nvidia.com/gpu: "1" }, requests: { nvidia.com/gpu: "1" } }
            - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
      - metadata:
          name: web-1-deployment-6494d7dddf-7mtvw
          namespace: team
          uid: uid-10
          generation: 1
          creationTimestamp: 2026-12-26T08:58:39Z
          labels: { pod-template-hash: 6494d7dddf, serving.knative.dev/revision: web-1, serving.knative.dev/service: web }
          annotations: { autoscaling.knative.dev/min-scale: "2" }
          ownerReferences:
            - apiVersion: apps/v1
              kind: ReplicaSet
              name: web-1-deployment-6494d7dddf
              uid: uid-4
              controller: true
        spec:
          containers:
            - name: user-container
              image: web-1
              resources: { limits: { nvidia.com/gpu: "1" }, requests: { nvidia.com/gpu: "1" } }
            - { name: queue-proxy, image: queue, resources: { requests: { cpu: 25m } } }
          restartPolicy: Always
          nodeName: node-1
        status: { phase: Running, conditions: [ { type: Ready, status: "True" } ] }
    v1 resourcequotas:
      - metadata: { name: compute, namespace: team, uid: uid-11, creationTimestamp: 2026-12-26T08:58:37Z }
        spec: { hard: { requests.nvidia.com/gpu: "2" } }
        status: { hard: { requests.nvidia.com/gpu: "2" }, used: { requests.nvidia.com/gpu: "2" } }
