name: A missing CRD stops the controller in other words
description: >
  Before 0.9.2 each reconciler made its own index, so the error is about creating that.
tags: ["trait:setsUpIndexersFirst"]
format: 2
variants:
  before: {arc: 0.9.1}
  after: {arc: 0.9.2}
steps:
  - install: {chart: controller}
  - delete: {objects: {kind: CustomResourceDefinition, name: ephemeralrunners.actions.github.com}}
  - {only: before, expect: {logs: {message: {$contains: "unable to create controller: "}}, within: 1m}}
  - {only: after, expect: {logs: {message: {$contains: "unable to setup indexers: "}}, within: 1m}}
