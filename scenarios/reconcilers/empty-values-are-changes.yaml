name: A label or node selector with an empty value is a change like any other
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {listenerTemplate: {spec: {containers: [{name: listener}]}}}}
  - expect: {calls: {operation: poll}, within: 5m}
  - upgrade: {name: linux, values: {labels: {spot: ""}}}
  - expect: {objects: {kind: EphemeralRunnerSet, labels: {spot: ""}}, within: 1m}
  - upgrade: {name: linux, values: {template: {spec: {nodeSelector: &ci {node-role.kubernetes.io/ci: ""}}}}}
  - expect: {objects: {kind: EphemeralRunnerSet, spec: {ephemeralRunnerSpec: {spec: {nodeSelector: *ci}}}}, within: 1m}
  - upgrade: {name: linux, values: {listenerTemplate: {spec: {nodeSelector: *ci}}}}
  - expect: {objects: {kind: Pod, namespace: arc-systems, spec: {nodeSelector: *ci}}, within: 1m}
