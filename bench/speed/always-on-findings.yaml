name: A burst of 3,000 jobs under an `always` on findings
description: Measures what the check costs, against the same run without it.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - always: {findings: {id: {$in: [killed-job, dead-slot, stuck-finalizer]}}, count: 0}
  - jobs: {runsOn: linux, count: 3000, duration: 4m}
  - expect: {jobs: {result: succeeded}, count: 3000, within: 5h}
