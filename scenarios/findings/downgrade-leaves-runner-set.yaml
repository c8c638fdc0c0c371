name: A runner set that a downgrade leaves Terminating is put down to its finalizer's name
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: arc, version: 0.14.2}
  - expect: {findings: {id: stuck-finalizer, causes: runner-set-finalizer-renamed}, within: 20m}
