name: GitHub's published limits hold
description: Each is set lower here than GitHub's, so that it is soon reached.
tags: [github]
format: 2
thresholds: {jobWaiting: 1m}
variants:
  registrations: {github: {registrationLimit: 2}}
  group: {github: {runnerGroupLimit: 2}}
  name: {github: {runnerNameLimit: 10}}
  job-time: {github: {jobTimeout: 5m}}
  queue: {github: {queueTimeout: 5m}, set: {linux.maxRunners: 2}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 3, duration: 10m}
  - wait: 3m
  - {only: [registrations, group], expect: {jobs: {state: running}, count: 2}}
  - {only: registrations, expect: {findings: {id: job-waiting, message: {$contains: wait for the five minutes to pass}}}}
  - {only: group, expect: {findings: {id: job-waiting, message: {$contains: several runner groups}}}}
  - {only: [registrations, group], expect: {jobs: {result: succeeded}, count: 3, within: 45m}}
  - {only: name, expect: {findings: {id: job-waiting, message: {$contains: a shorter name}}}}
  - {only: job-time, expect: {findings: {id: failed-job, count: 3, message: {$contains: split the job}}, within: 3m}}
  - {only: queue, expect: {jobs: {result: failed}, count: 1, within: 3m}}
