name: Idle runners that GitHub has dropped still count as capacity
description: >
  GitHub may drop the registration of an idle runner without telling it. Its pod stays Running, and
  ARC, which looks only at pods, counts it as ready for work. When such runners fill maxRunners, no
  other is made and jobs wait. Deleting the EphemeralRunners clears it.
links: [https://github.com/actions/actions-runner-controller/issues/4396]
tags: [library, "symptom:stuck-runner"]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 2, maxRunners: 2}}
  - expect: {runners: {online: true}, count: 2, within: 5m}
  - fault: {forget: runners}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect:
      jobs: {result: succeeded}
      within: 30m
      knownFailure: no release compares its runners with those that GitHub holds
  - expect: {objects: {kind: EphemeralRunner}, count: 2, all: {status: {ready: true}}}
  - name: The cause, with both runners folded into one finding
    expect: {findings: {id: dead-slot, count: 2, causes: registration-dropped, message: &dropped {$contains: GitHub dropped its registration}}}
  - expect: {findings: {id: job-waiting, message: *dropped}}

  - {name: The remedy, delete: {objects: {kind: EphemeralRunner}}}
  - expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0}
