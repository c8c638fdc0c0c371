name: A listener that ends beside a sidecar is replaced
description: >
  The sidecar keeps the pod Running. Before 0.9.3 the controller looks only at the pod's phase.
tags: ["trait:watchesListenerContainer"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerTemplate: {spec: {containers: [{name: listener}, {name: proxy, image: "example.com/proxy:1"}]}}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - expect: {objects: &pod {kind: Pod, name: {$regex: -listener$}}, save: {first: metadata.uid}}
  - fault: {pods: {name: {$regex: -listener$}}, do: crash}
  - {only: before, expect: {objects: *pod, all: {metadata: {uid: {$saved: first}}}, for: 10m}}
  - {only: after, expect: {objects: *pod, all: {metadata: {uid: {$not: {$saved: first}}}}, within: 2m}}
