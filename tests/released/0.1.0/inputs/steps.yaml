format: 1
name: Every step
description: Uses every step, and most kinds of expectation.
tags: [sample]
seed: 7
set: {linux.minRunners: 1}
cluster: {nodes: [{name: pool, min: 1, max: 2, cpu: "8", memory: 16Gi, labels: {pool: ci}}]}
timings: {assign: {min: 1s, max: 2s}, imagePull: {median: 5s, p95: 9s}}
variants:
  old: {arc: 0.12.1, github: {flow: acquire}}
  new: {traits: {priorityQueue: false}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, valuesFiles: values.yaml}
  - always: {runners: {busy: true}, count: {$lte: 3}}
  - expect: {scaleSets: {name: linux, session: true}, within: 10m}
  - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}}
  - expect: {objects: {kind: ConfigMap, name: a}, save: {uid: metadata.uid}}
  - patch: {objects: {kind: ConfigMap, name: a}, merge: {data: {key: value}}}
  - expect: {objects: {kind: ConfigMap, name: a}, all: {metadata: {uid: {$saved: uid}}, data: {$exactly: {key: value}}}}
  - {delete: {objects: {kind: ConfigMap, name: a}}, as: stranger, error: {code: 403}}
  - delete: {objects: {kind: ConfigMap, name: a}, cascade: foreground}
  - grant: {role: arc-gha-rs-controller, resource: secrets, verbs: [get]}
  - revoke: {role: arc-gha-rs-controller, resource: secrets, verbs: [get]}
  - {name: jobs, jobs: {runsOn: linux, count: 2, duration: 30s}}
  - jobs: {trace: history.csv}
  - expect: {jobs: {result: succeeded}, count: 4, latency: {max: {$lt: 30m}}, within: 1h}
  - expect: {requests: {verb: create, resource: pods, code: 201}, since: jobs}
  - expect: {calls: {operation: {$in: [jitConfig]}}}
  - expect: {logs: {level: info, message: {$regex: "."}}}
  - jobs: {runsOn: nowhere}
  - cancel: {jobs: {runsOn: nowhere}}
  - until: {jobs: {result: canceled}, within: 1m}
  - {only: new, upgrade: {name: linux, values: {minRunners: 0}}}
  - wait: 5m
  - expect: {metrics: {name: {$contains: gha_}}, knownFailure: The chart's metrics are off.}
  - uninstall: {name: linux}
  - expect: {objects: {kind: EphemeralRunner}, count: 0, within: 30m, for: 1m}
