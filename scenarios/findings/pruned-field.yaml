name: A misspelt field is reported with the spelling that exists
description: >
  The API server drops what a CRD's schema lacks, and says nothing. The finding gives the path and the
  CRD, and the nearest field if one is close.
tags: [findings]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {template: {spec: {nodeselector: {pool: ci}, colour: blue}}}}
  - expect: {findings: {id: pruned-field, object: AutoscalingRunnerSet arc-runners/linux}, count: 2}
  - expect:
      findings: {message: {$regex: 'autoscalingrunnersets.actions.github.com has no spec.template.spec.nodeselector.*write "nodeSelector"'}}
  - expect: {findings: {message: {$regex: "spec.template.spec.colour.*remove it"}}}
