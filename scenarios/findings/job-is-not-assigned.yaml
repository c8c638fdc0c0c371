name: A job waits although its scale set is healthy
description: >
  The listener is polling and nothing logs an error, yet GitHub never hands the job over. The finding
  tells apart the reasons for that.
tags: [findings]
format: 2
variants:
  misspelt-label: {}
  extra-label: {}
  other-repository: {}
  label-dropped-by-server: {github: {extraLabels: false}, set: {linux.scaleSetLabels: [gpu]}}
  at-max-runners: {set: {linux.maxRunners: 1}}
  never-acquired: {arc: 0.14.0, github: {flow: acquire}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - {only: misspelt-label, jobs: {runsOn: linx}}
  - {only: extra-label, jobs: {runsOn: [self-hosted, linux]}}
  - {only: other-repository, jobs: {runsOn: linux, repository: elsewhere/app}}
  - {only: label-dropped-by-server, jobs: {runsOn: gpu}}
  - {only: at-max-runners, jobs: {runsOn: linux, count: 20, duration: 2m}}
  - {only: never-acquired, jobs: {runsOn: linux}}
  - wait: 10m
  - expect: {findings: {}, count: 1}
  - only: misspelt-label
    expect: {findings: {id: job-waiting, message: {$regex: 'has the labels linx.*runs-on: linux'}}}
  - only: extra-label
    expect: {findings: {id: job-waiting, message: {$regex: 'arc-runners/linux lacks self-hosted'}}}
  - only: other-repository
    expect: {findings: {id: job-waiting, message: {$regex: 'repository is within https://github.com/acme'}}}
  - only: label-dropped-by-server
    expect: {findings: {id: job-waiting, message: {$regex: 'lacks the labels gpu at GitHub'}}}
  - only: never-acquired
    expect: {findings: {id: job-waiting, message: {$regex: 'whose listener has not acquired it'}}}
  - name: Runners that come and go in a backlog do not distract it
    only: at-max-runners
    expect: {findings: {count: {$gte: 5}, message: {$contains: "is at maxRunners, 1. Remedy: raise"}}, for: 10m}
