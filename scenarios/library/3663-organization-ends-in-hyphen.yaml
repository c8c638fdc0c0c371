name: An organization whose name ends in a hyphen gets no listener
description: >
  The controller puts the organization's name in a label, which may not end in a hyphen. So the API
  server refuses the patch that records the scale set's id. From 0.11.0 the name is trimmed.
links: [https://github.com/actions/actions-runner-controller/issues/3663]
tags: [library, "symptom:no-listener"]
format: 2
thresholds: {jobWaiting: 3m}
variants:
  before: {arc: 0.9.3}
  after: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigUrl: "https://github.com/acme-"}}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: before
    expect: {objects: {kind: AutoscalingListener}, count: 0, for: 4m}
  - name: The cause
    only: before
    expect: {findings: {id: job-waiting, causes: label-made-from-url, message: {$contains: 'metadata.labels: Invalid value: "acme-"'}}}
  - {name: The fix, only: after, expect: {jobs: {result: succeeded}, within: 5m}}
