name: A runner that runs out of memory is OOMKilled, and its job is lost
tags: [cluster]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - fault: {pods: {namespace: arc-runners}, runningJob: {}, do: outOfMemory}
  - jobs: {runsOn: linux, duration: 30m}
  - expect: {objects: {kind: Pod, status: {containerStatuses: [{state: {terminated: {reason: OOMKilled, exitCode: 137}}}]}}, within: 3m}
  - expect: {findings: {id: failed-job, message: {$regex: "OOMKilled.*memory limit"}}, within: 11m}
