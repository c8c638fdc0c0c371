name: Faults of one release end with the release that the remedy names
description: >
  The scale set is uninstalled before the controller changes, as ARC's own upgrade procedure has it.
tags: [remedies]
format: 2
variants:
  empty-poll: {arc: 0.9.1, timings: {imagePull: 90s}}
  never-acquires: {arc: 0.14.0, github: {flow: acquire}}
  label-from-url: {arc: 0.10.1}
  stray-dind: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - {only: [empty-poll, never-acquires], install: {chart: scale-set, name: linux}}
  - only: label-from-url
    install: {chart: scale-set, name: linux, values: {githubConfigUrl: &url "https://github.com/acme-"}}
  - only: stray-dind
    install:
      chart: scale-set
      name: linux
      values:
        template: &template {spec: {initContainers: [{name: prepare, image: alpine}]}}
        containerMode: &mode
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - {only: empty-poll, expect: {scaleSets: {session: true}, within: 5m}}
  - jobs: {runsOn: linux}
  - only: empty-poll
    expect: {findings: {id: job-waiting, causes: empty-poll-scaled-down, remedy: use-later-release}, within: 15m}
  - {only: empty-poll, expect: {findings: {message: {$contains: "use 0.9.2 or later, in place of 0.9.1"}}}}
  - only: never-acquires
    expect:
      findings: {id: job-waiting, causes: [job-not-acquired, listener-never-acquires], remedy: use-later-release}
      within: 15m
  - {only: never-acquires, expect: {findings: {message: {$contains: use 0.14.1 or later}}}}
  - only: label-from-url
    expect: {findings: {id: job-waiting, causes: label-made-from-url, remedy: use-later-release}, within: 15m}
  - {only: label-from-url, expect: {findings: {message: {$contains: use 0.11.0 or later}}}}
  - only: stray-dind
    expect: {findings: {id: job-waiting, causes: chart-adds-dind, remedy: use-later-release}, within: 15m}
  - {only: stray-dind, expect: {findings: {message: {$contains: use 0.12.1 or later}}}}

  - name: The remedy
    only: empty-poll
    uninstall: {name: linux}
  - only: empty-poll
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - only: empty-poll
    applyCrds: {version: 0.9.2}
  - only: empty-poll
    upgrade: {name: arc, version: 0.9.2}
  - only: empty-poll
    wait: 2m
  - only: empty-poll
    install: {chart: scale-set, name: linux, version: 0.9.2}
  - name: The remedy
    only: never-acquires
    uninstall: {name: linux}
  - only: never-acquires
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - only: never-acquires
    applyCrds: {version: 0.14.1}
  - only: never-acquires
    upgrade: {name: arc, version: 0.14.1}
  - only: never-acquires
    wait: 2m
  - only: never-acquires
    install: {chart: scale-set, name: linux, version: 0.14.1}
  - name: The remedy
    only: label-from-url
    applyCrds: {version: 0.11.0}
  - {only: label-from-url, upgrade: {name: arc, version: 0.11.0}}
  - {only: label-from-url, expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}}
  - {only: label-from-url, upgrade: {name: linux, version: 0.11.0}}
  - name: The remedy
    only: stray-dind
    uninstall: {name: linux}
  - only: stray-dind
    expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m, for: 1m}
  - only: stray-dind
    applyCrds: {version: 0.12.1}
  - only: stray-dind
    upgrade: {name: arc, version: 0.12.1}
  - only: stray-dind
    wait: 2m
  - only: stray-dind
    install: {chart: scale-set, name: linux, version: 0.12.1, values: {template: *template, containerMode: *mode}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {findings: {id: {$not: pruned-field}}, count: 0, within: 20m}
