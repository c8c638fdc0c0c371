# What a new cluster has, by name. bootstrap.cc makes whole objects of these.
namespaces: [default, kube-node-lease, kube-public, kube-system]

priorityClasses:
  system-cluster-critical: 2000000000
  system-node-critical: 2000001000

# The group or groups that each of these ClusterRoles is bound to.
bindings:
  cluster-admin: ["system:masters"]
  system:basic-user: ["system:authenticated"]
  system:discovery: ["system:authenticated"]
  system:monitoring: ["system:monitoring"]
  system:public-info-viewer: ["system:authenticated", "system:unauthenticated"]

verbs:
  - &read [get, list, watch]
  - &write [create, delete, deletecollection, patch, update]
  - &all [create, delete, deletecollection, get, list, patch, update, watch]

# An `aggregated` role collects the rules of those that are `partOf` it.
clusterRoles:
  admin:
    aggregated: true
  cluster-admin:
    rules:
      - apiGroups: ["*"]
        resources: ["*"]
        verbs: ["*"]
      - nonResourceURLs: ["*"]
        verbs: ["*"]
  edit:
    aggregated: true
    partOf: admin
  system:aggregate-to-admin:
    partOf: admin
    rules:
      - apiGroups: [authorization.k8s.io]
        resources: [localsubjectaccessreviews]
        verbs: [create]
      - apiGroups: [rbac.authorization.k8s.io]
        resources: [rolebindings, roles]
        verbs: *all
  system:aggregate-to-edit:
    partOf: edit
    rules:
      - apiGroups: [""]
        resources: [pods/attach, pods/exec, pods/portforward, pods/proxy, secrets, services/proxy]
        verbs: *read
      - apiGroups: [""]
        resources: [serviceaccounts]
        verbs: [impersonate]
      - apiGroups: [""]
        resources: [pods, pods/attach, pods/exec, pods/portforward, pods/proxy]
        verbs: *write
      - apiGroups: [""]
        resources: [pods/eviction]
        verbs: [create]
      - apiGroups: [""]
        resources: [configmaps, events, persistentvolumeclaims, replicationcontrollers,
          replicationcontrollers/scale, secrets, serviceaccounts, services, services/proxy]
        verbs: *write
      - apiGroups: [""]
        resources: [serviceaccounts/token]
        verbs: [create]
      - apiGroups: [apps]
        resources: [daemonsets, deployments, deployments/rollback, deployments/scale, replicasets,
          replicasets/scale, statefulsets, statefulsets/scale]
        verbs: *write
      - apiGroups: [autoscaling]
        resources: [horizontalpodautoscalers]
        verbs: *write
      - apiGroups: [batch]
        resources: [cronjobs, jobs]
        verbs: *write
      - apiGroups: [extensions]
        resources: [daemonsets, deployments, deployments/rollback, deployments/scale, ingresses,
          networkpolicies, replicasets, replicasets/scale, replicationcontrollers/scale]
        verbs: *write
      - apiGroups: [policy]
        resources: [poddisruptionbudgets]
        verbs: *write
      - apiGroups: [networking.k8s.io]
        resources: [ingresses, networkpolicies]
        verbs: *write
      - apiGroups: [coordination.k8s.io]
        resources: [leases]
        verbs: *all
      - apiGroups: [resource.k8s.io]
        resources: [resourceclaims, resourceclaimtemplates]
        verbs: *write
  system:aggregate-to-view:
    partOf: view
    rules:
      - apiGroups: [""]
        resources: [configmaps, endpoints, persistentvolumeclaims, persistentvolumeclaims/status,
          pods, replicationcontrollers, replicationcontrollers/scale, serviceaccounts, services,
          services/status]
        verbs: *read
      - apiGroups: [""]
        resources: [bindings, events, limitranges, namespaces/status, pods/log, pods/status,
          replicationcontrollers/status, resourcequotas, resourcequotas/status]
        verbs: *read
      - apiGroups: [""]
        resources: [namespaces]
        verbs: *read
      - apiGroups: [discovery.k8s.io]
        resources: [endpointslices]
        verbs: *read
      - apiGroups: [apps]
        resources: [controllerrevisions, daemonsets, daemonsets/status, deployments,
          deployments/scale, deployments/status, replicasets, replicasets/scale, replicasets/status,
          statefulsets, statefulsets/scale, statefulsets/status]
        verbs: *read
      - apiGroups: [autoscaling]
        resources: [horizontalpodautoscalers, horizontalpodautoscalers/status]
        verbs: *read
      - apiGroups: [batch]
        resources: [cronjobs, cronjobs/status, jobs, jobs/status]
        verbs: *read
      - apiGroups: [extensions]
        resources: [daemonsets, daemonsets/status, deployments, deployments/scale,
          deployments/status, ingresses, ingresses/status, networkpolicies, replicasets,
          replicasets/scale, replicasets/status, replicationcontrollers/scale]
        verbs: *read
      - apiGroups: [policy]
        resources: [poddisruptionbudgets, poddisruptionbudgets/status]
        verbs: *read
      - apiGroups: [networking.k8s.io]
        resources: [ingresses, ingresses/status, networkpolicies]
        verbs: *read
      - apiGroups: [resource.k8s.io]
        resources: [resourceclaims, resourceclaims/status, resourceclaimtemplates]
        verbs: *read
  system:auth-delegator:
    rules:
      - apiGroups: [authentication.k8s.io]
        resources: [tokenreviews]
        verbs: [create]
      - apiGroups: [authorization.k8s.io]
        resources: [subjectaccessreviews]
        verbs: [create]
  system:basic-user:
    rules:
      - apiGroups: [authorization.k8s.io]
        resources: [selfsubjectaccessreviews, selfsubjectrulesreviews]
        verbs: [create]
      - apiGroups: [authentication.k8s.io]
        resources: [selfsubjectreviews]
        verbs: [create]
  system:discovery:
    rules:
      - nonResourceURLs: [/api, /api/*, /apis, /apis/*, /healthz, /livez, /openapi, /openapi/*,
          /readyz, /version, /version/]
        verbs: [get]
  system:monitoring:
    rules:
      - nonResourceURLs: [/healthz, /healthz/*, /livez, /livez/*, /metrics, /metrics/slis, /readyz,
          /readyz/*]
        verbs: [get]
      - apiGroups: [""]
        resources: [nodes/metrics]
        verbs: [get]
  system:public-info-viewer:
    rules:
      - nonResourceURLs: [/healthz, /livez, /readyz, /version, /version/]
        verbs: [get]
  view:
    aggregated: true
    partOf: edit

kubernetesService:
  metadata:
    name: kubernetes
    namespace: default
    labels: {component: apiserver, provider: kubernetes}
  spec:
    type: ClusterIP
    clusterIP: 10.96.0.1
    clusterIPs: [10.96.0.1]
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    internalTrafficPolicy: Cluster
    sessionAffinity: None
    ports: [{name: https, port: 443, protocol: TCP, targetPort: 6443}]
  status: {loadBalancer: {}}
