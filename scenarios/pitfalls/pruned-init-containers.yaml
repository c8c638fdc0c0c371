name: A CRD whose schema lacks initContainers drops them without a word
description: >
  The API server stores only the fields that a CRD's schema has. Here the schema of the runner template
  is cut short, as a hand-trimmed or outdated CRD's would be. The install succeeds and jobs run, but the
  init container is never part of any pod.
tags: [pitfalls]
format: 2
variants: {trimmed: {}, intact: {}}
steps:
  - install: {chart: controller}
  - only: trimmed
    patch:
      objects: {kind: CustomResourceDefinition, name: autoscalingrunnersets.actions.github.com}
      json:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/template/properties/spec/properties/initContainers
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            initContainers: [{name: warm-cache, image: alpine}]
            containers: [{name: runner, image: "example.com/runner:1", command: [/home/runner/run.sh]}]
  - jobs: {runsOn: linux}
  - expect: {jobs: {state: running}, within: 3m}
  - only: trimmed
    expect: {objects: {kind: Pod, namespace: arc-runners}, all: {spec: {initContainers: {$exists: false}}}}
  - only: trimmed
    expect:
      findings: {id: pruned-field, message: {$regex: 'has no spec.template.spec.initContainers'}}
  - only: intact
    expect: {objects: {kind: Pod, namespace: arc-runners}, all: {spec: {initContainers: [{name: warm-cache}]}}}
