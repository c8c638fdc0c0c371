name: With 0 as every request id, a release that goes by that id cannot tell that a runner is busy
tags: [github]
format: 2
github: {zeroRequestIds: true}
variants:
  by-request-id: {arc: 0.12.1}
  by-job-id: {}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, duration: 5m}
  - expect: {objects: {kind: EphemeralRunner, status: {workflowRunId: 1}}, within: 3m}
  - expect: {objects: {kind: EphemeralRunner, status: {jobRequestId: {$exists: true}}}, count: 0}
  - {only: by-request-id, expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}, count: 0}}
  - {only: by-job-id, expect: {objects: {kind: EphemeralRunner, status: {jobId: {$exists: true}}}}}
  - expect: {jobs: {result: succeeded}, within: 6m}
