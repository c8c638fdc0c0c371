name: kubectl shows a scale set's phase
description: >
  The State column of 0.14 is always empty, because it reads a field that 0.14.0 removed.
tags: ["trait:crdPhaseColumns"]
format: 2
variants:
  before: {arc: 0.14.2}
  after: {arc: 0.15.0}
steps:
  - install: {chart: controller}
  - only: before
    expect:
      objects: {kind: CustomResourceDefinition, name: autoscalingrunnersets.actions.github.com}
      all: {spec: {versions: [{additionalPrinterColumns: [{name: State, jsonPath: .status.state}]}]}}
  - only: before
    expect:
      objects: {kind: CustomResourceDefinition, name: ephemeralrunners.actions.github.com}
      all: {spec: {versions: [{additionalPrinterColumns: [{name: Status, jsonPath: .status.phase}]}]}}
  - only: after
    expect:
      objects: {kind: CustomResourceDefinition, name: autoscalingrunnersets.actions.github.com}
      all: {spec: {versions: [{additionalPrinterColumns: [{name: Phase, jsonPath: .status.phase}]}]}}
  - only: after
    expect:
      objects: {kind: CustomResourceDefinition, name: ephemeralrunnersets.actions.github.com}
      all: {spec: {versions: [{additionalPrinterColumns: [{name: Phase, jsonPath: .status.phase}]}]}}
  - only: after
    expect:
      objects: {kind: CustomResourceDefinition, name: ephemeralrunners.actions.github.com}
      all: {spec: {versions: [{additionalPrinterColumns: [{name: Phase, jsonPath: .status.phase}]}]}}
