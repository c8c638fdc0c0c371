name: ARC's CRDs
timings: {assign: 10ms}
steps:
  - install: {chart: controller}
  - expect: {objects: {kind: CustomResourceDefinition}, count: 4}
