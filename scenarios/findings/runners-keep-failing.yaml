name: A job waits while ARC replaces one failing runner after another
description: >
  At most moments the newest runner is merely starting, and looks fine. The finding holds steady on
  how the last one ended, and a restart loop is reported whether or not the runner keeps its name.
tags: [findings]
format: 2
thresholds: {jobWaiting: 3m}
variants:
  crashes: {}
  rejected-by-node: {}
  too-old: {arc: 0.13.1, github: {minimumRunnerVersion: 2.330.0}}
  too-old-and-given-up: {arc: 0.11.0, github: {minimumRunnerVersion: 2.330.0}}
  over-quota: {}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {template: {spec: {containers: [{name: runner, image: "ghcr.io/actions/actions-runner:2.320.0", command: [/home/runner/run.sh]}]}}}
  - {only: crashes, fault: {pods: {namespace: arc-runners}, do: crash, exitCode: 137, for: 1h}}
  - {only: rejected-by-node, fault: {pods: {namespace: arc-runners}, do: reject, for: 1h}}
  - only: over-quota
    apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: none, namespace: arc-runners}, spec: {hard: {pods: "0"}}}
  - jobs: {runsOn: linux}
  - wait: 4m
  - only: crashes
    expect: {findings: {id: job-waiting, message: {$regex: 'exited with code 137.*memory limit'}}, for: 3m}
  - only: rejected-by-node
    expect: {findings: {id: job-waiting, message: {$regex: 'OutOfpods'}}, for: 3m}
  - only: [too-old, too-old-and-given-up]
    expect: {findings: {id: job-waiting, message: {$regex: 'deprecated.*use a newer runner image'}}, for: 3m}
  - only: over-quota
    expect: {findings: {id: job-waiting, message: {$regex: 'exceeded quota'}}, for: 10m}
  - only: [crashes, rejected-by-node, too-old, too-old-and-given-up]
    expect: {findings: {id: restart-loop}, count: 1}
