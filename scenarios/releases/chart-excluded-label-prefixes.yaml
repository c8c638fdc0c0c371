name: flags.excludeLabelPropagationPrefixes reaches the controller
description: >
  Older charts ignore the value.
tags: ["trait:chartExcludedLabelPrefixes"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install:
      chart: controller
      values:
        flags: {excludeLabelPropagationPrefixes: [argocd.argoproj.io/]}
  - only: before
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all: {spec: {template: {spec: {containers: [{args: {$not: [{$contains: --exclude-label}]}}]}}}}
  - only: after
    expect:
      objects: {kind: Deployment, namespace: arc-systems}
      all:
        spec:
          template:
            spec:
              containers:
                - args:
                    - --exclude-label-propagation-prefix=argocd.argoproj.io/
