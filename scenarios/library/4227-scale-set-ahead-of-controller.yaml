name: A scale set that is upgraded ahead of its controller is deleted
description: >
  The controller deletes any AutoscalingRunnerSet from a chart of another version. Helm reports
  success, and all that shows is that no listener comes.
links: [https://github.com/actions/actions-runner-controller/issues/4227]
tags: [library, "symptom:no-listener"]
format: 2
arc: 0.10.1
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: linux, version: 0.12.1}

  - name: The symptom
    expect: {objects: {kind: AutoscalingListener}, count: 0, within: 2m, for: 1m}
  - jobs: {runsOn: linux}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: version-mismatch}, within: 4m}

  - {name: The remedy, uninstall: {name: linux}}
  - upgrade: {name: arc, version: 0.12.1}
  - applyCrds: {version: 0.12.1}
  - wait: 2m
  - install: {chart: scale-set, name: linux, version: 0.12.1}
  - expect: {jobs: {result: succeeded}, within: 5m}
