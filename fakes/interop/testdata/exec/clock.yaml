name: A process keeps the world's time
timings: {kubeRequest: 100ms}
steps:
  - fault: {requests: {pod: calls, name: unanswered}, hang: true}
  - apply:
      - apiVersion: rbac.authorization.k8s.io/v1
        kind: RoleBinding
        metadata: {name: edit, namespace: default}
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: edit}
        subjects: [{kind: ServiceAccount, name: default, namespace: default}]
      - apiVersion: v1
        kind: Pod
        metadata: {name: ticks, namespace: default}
        spec: {containers: [{name: a, image: &image "gha-runner-scale-set-controller:0.14.2", args: [--tick=10s, --timers]}]}
      - apiVersion: v1
        kind: Pod
        metadata: {name: calls, namespace: default}
        spec: {containers: [{name: a, image: *image, args: [--slow-calls, --tick=333333ms]}]}
      - apiVersion: v1
        kind: Pod
        metadata: {name: frozen, namespace: default}
        spec: {containers: [{name: a, image: *image, args: [--spin-after=10m]}]}
  - expect: {logs: {message: "date: 2026-01-01"}, count: 3, within: 1m}
  - expect: {logs: {message: ready}, count: 3, within: 1m}
  - name: A hung process is stopped, or this one would spin and end the run
    fault: {pods: {name: frozen}, do: hang}
  - expect: {logs: {message: "long poll: 200 after 30.05s"}, within: 1m}
  - expect: {logs: {message: "large: 201 after 100ms"}, count: 20, within: 1m}
  - expect: {logs: {message: "unanswered: no answer after 40s"}, within: 1m}
  - expect: {logs: {message: {$regex: "^sleep of .* on time: true$"}}, count: 4, within: 2h}
  - expect: {logs: {message: {$regex: " ticks, "}}, count: 0, for: 22h}
  - expect: {logs: {pod: ticks, message: "8640 ticks, 0 mistimed"}, within: 1h}
  - expect: {logs: {pod: calls, message: "259 ticks, 0 mistimed"}, within: 1h}
