name: Labels flow down to every pod, unless their prefix is excluded
description: >
  A scale set's labels reach its listener and its runners; its annotations reach nothing. A
  runner's template has the last word.
tags: [reconcilers]
format: 2
steps:
  - install:
      chart: controller
      values: {flags: {excludeLabelPropagationPrefixes: [private.example.com/]}}
  - install:
      chart: scale-set
      name: linux
      values:
        minRunners: 1
        labels: {example.com/team: ci, example.com/tier: set, private.example.com/id: "7"}
        annotations: {example.com/note: here}
        template: {metadata: {labels: {example.com/tier: pod}}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - expect:
      objects: {kind: Pod, labels: {example.com/team: ci}}
      count: 2
      all:
        metadata:
          labels: {private.example.com/id: {$exists: false}, actions.github.com/organization: acme}
          annotations: {example.com/note: {$exists: false}}
  - expect: {objects: {kind: EphemeralRunner, labels: {example.com/tier: set}}}
  - expect:
      objects: {kind: Pod, labels: {example.com/tier: pod, actions-ephemeral-runner: "True"}}
      count: 1
