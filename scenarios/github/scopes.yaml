name: A scale set runs only the jobs of its own scope
description: >
  Two scale sets have the same name, one for a repository and one for another organization on an
  Enterprise Server. Each gets its own jobs, and a job from anywhere else waits.
tags: [github]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: web
      namespace: web
      values: {runnerScaleSetName: linux, githubConfigUrl: "https://github.com/acme/web"}
  - install:
      chart: scale-set
      name: labs
      namespace: labs
      values: {runnerScaleSetName: linux, githubConfigUrl: "https://git.example.com/labs"}
  - expect: {scaleSets: {name: linux, session: true}, count: 2, within: 5m}
  - jobs: {runsOn: linux, repository: acme/web, duration: 10m}
  - jobs: {runsOn: linux, repository: labs/robot, duration: 10m}
  - jobs: {runsOn: linux, repository: acme/api}
  - expect:
      objects: {kind: EphemeralRunner, namespace: web, status: {jobRepositoryName: acme/web}}
      within: 5m
  - expect:
      objects: {kind: EphemeralRunner, namespace: labs, status: {jobRepositoryName: labs/robot}}
      within: 5m
  - expect: {jobs: {id: 3, state: queued}, for: 30m}
