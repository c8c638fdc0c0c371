name: Upgrading both charts at once deletes every scale set
description: >
  Until the new controller has rolled out, the old one is running, and it deletes a scale set from a
  chart of another minor version. The new one would do the same to a scale set that was not yet
  upgraded.
links: [https://github.com/actions/actions-runner-controller/issues/4422]
tags: [library, "symptom:no-listener"]
format: 2
arc: 0.13.1
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {session: true}, within: 5m}
  - upgrade: {name: arc, version: 0.14.0}
  - upgrade: {name: linux, version: 0.14.0}

  - name: The symptom
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 3m, for: 1m}
  - jobs: {runsOn: linux}
  - name: The cause
    expect: {findings: {id: job-waiting, causes: version-mismatch}, within: 4m}

  - {name: The remedy, uninstall: {name: linux}}
  - applyCrds: {version: 0.14.0}
  - install: {chart: scale-set, name: linux, version: 0.14.0}
  - expect: {jobs: {result: succeeded}, within: 5m}
