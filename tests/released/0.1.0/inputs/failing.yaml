name: A job waits, since no pod can be created
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {requests: {verb: create, resource: pods, namespace: arc-runners}, code: 500}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 20m}
