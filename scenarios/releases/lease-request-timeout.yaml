name: One request for the Lease that hangs costs the leader its place, until 0.11.0
tags: ["trait:leaseRequestTimeout"]
format: 2
variants:
  before: {arc: 0.10.1}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller, values: {replicaCount: 2}}
  - wait: 1m
  - fault: {requests: {resource: leases, verb: update}, hang: true, times: 1}
  - {only: before, expect: {logs: {message: {$contains: leader election lost}}, within: 1m}}
  - {only: after, expect: {logs: {message: {$contains: leader election lost}}, count: 0, for: 2m}}
