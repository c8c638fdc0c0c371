name: The elected controller may not record that it was elected
description: >
  With several replicas, the leader writes an Event, and the chart's Role of the older release does not allow that.
links: [https://github.com/actions/actions-runner-controller/issues/3701]
tags: [library, "symptom:noise"]
format: 2
variants:
  before: {arc: 0.10.0}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller, values: {replicaCount: 2}}
  - wait: 1m
  - {name: The symptom, only: before, expect: {logs: {message: {$contains: Server rejected event}}}}
  - {name: The cause, only: before, expect: {findings: {id: forbidden, causes: roles-lack-rule}}}
  - name: The remedy
    only: before
    grant: {role: arc-gha-rs-controller-leader-election, namespace: arc-systems, resource: events, verbs: [create]}
  - expect: {findings: {id: forbidden}, count: 0}
