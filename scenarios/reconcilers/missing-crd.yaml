name: A controller exits at once if the CRD of runners is absent
description: >
  It cannot index a kind that the API server does not serve.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - delete: {objects: {kind: CustomResourceDefinition, name: ephemeralrunners.actions.github.com}}
  - expect:
      logs:
        message: {$contains: 'unable to setup indexers: no matches for kind "EphemeralRunner"'}
      within: 1m
