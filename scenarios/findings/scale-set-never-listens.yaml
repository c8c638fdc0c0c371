name: A job waits because its scale set never gets as far as listening
description: >
  Each variant is a mistake at install time that leaves the job queued and the listener absent, with at
  most a line in the controller's log. The finding follows each down to that line, or to what was refused.
tags: [findings]
format: 2
variants:
  missing-secret: {set: {linux.githubConfigSecret: absent}}
  wrong-token: {github: {validTokens: [ghp_other]}}
  token-out-of-scope: {github: {tokenScopes: {ghp_mine: elsewhere}}, set: {linux.githubConfigSecret.github_token: ghp_mine}}
  unknown-group: {github: {runnerGroups: [builders]}, set: {linux.runnerGroup: testers}}
  other-namespace-watched: {set: {arc.flags.watchSingleNamespace: default}}
  wrong-controller-account: {set: {linux.controllerServiceAccount.name: misnamed}}
  version-mismatch: {}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {controllerServiceAccount: {name: arc-gha-rs-controller, namespace: arc-systems}}
  - {only: version-mismatch, upgrade: {name: linux, version: 0.13.1}}
  - jobs: {runsOn: linux}
  - wait: 10m
  - only: missing-secret
    expect: {findings: {id: job-waiting, message: {$regex: 'not registered.*arc-runners/absent.*create the credentials Secret'}}}
  - only: wrong-token
    expect: {findings: {id: job-waiting, message: {$regex: '401.*Bad credentials.*replace the GitHub credentials'}}}
  - only: token-out-of-scope
    expect: {findings: {id: job-waiting, message: {$regex: '403.*not accessible.*may manage the runners'}}}
  - only: unknown-group
    expect: {findings: {id: job-waiting, message: {$regex: 'no runner group found with name "testers"'}}}
  - only: other-namespace-watched
    expect: {findings: {id: job-waiting, message: {$regex: 'no ARC controller watches the namespace arc-runners.*only default'}}}
  - only: wrong-controller-account
    expect: {findings: {id: job-waiting, message: {$regex: 'failed to get kubernetes secret.*cannot get resource "secrets"'}}}
  - only: version-mismatch
    expect: {findings: {id: job-waiting, message: {$regex: 'the controller deleted AutoscalingRunnerSet.*0.13.1'}}}
  - only: wrong-controller-account
    expect: {findings: {id: forbidden, message: {$regex: 'names the ServiceAccount arc-systems/misnamed'}}}
