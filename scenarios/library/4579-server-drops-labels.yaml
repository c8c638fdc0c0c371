name: An older Enterprise Server keeps only a scale set's name as its label
description: >
  The controller sends scaleSetLabels, and the reporter's Enterprise Server 3.17 showed only the name.
  That the server drops them is assumed here, by a parameter. Jobs must then ask for the name.
links: [https://github.com/actions/actions-runner-controller/issues/4579]
tags: [library, "symptom:no-effect"]
format: 2
github: {extraLabels: false}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {scaleSetLabels: [ubuntu24]}}
  - jobs: {runsOn: ubuntu24}

  - name: The symptom
    expect: {jobs: {state: queued}, for: 11m}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: server-dropped-labels}}

  - {name: The remedy, jobs: {runsOn: linux}}
  - expect: {jobs: {id: 2, result: succeeded}, within: 5m}
