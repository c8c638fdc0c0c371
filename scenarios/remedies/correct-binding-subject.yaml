name: A scale set works once controllerServiceAccount names the controller's account
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        controllerServiceAccount: {name: controller, namespace: arc-systems}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: forbidden, causes: binding-subject-missing, remedy: correct-binding-subject}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {controllerServiceAccount: {name: arc-gha-rs-controller}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {}, count: 0, within: 20m}
