name: Jobs run under both of GitHub's flows
description: >
  GitHub either assigns a job to a scale set outright, or offers it and waits for the listener to
  acquire it. Either way it hands over no more jobs than maxRunners.
tags: [github]
format: 2
variants:
  assign: {github: {flow: assign}}
  acquire: {github: {flow: acquire}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 3}}
  - always: {jobs: {state: {$in: [assigned, running]}}, count: {$lte: 3}}
  - jobs: {runsOn: linux, count: 10}
  - expect: {jobs: {result: succeeded}, count: 10, within: 20m}
  - only: assign
    expect: {calls: {operation: acquireJobs}, count: 0}
  - only: acquire
    expect: {calls: {operation: acquireJobs}, all: {code: 200}}
