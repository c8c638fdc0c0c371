name: An upgrade from 0.14 leaves the old runner set Terminating
description: >
  The new controller deletes the scale set for its version. The runner set follows by garbage
  collection, with a finalizer whose name 0.15.0 changed, so nothing takes it off. The report is
  known only from summaries, and its cause is inferred from the source.
links: [https://github.com/actions/actions-runner-controller/issues/4706]
tags: [library, "symptom:left-behind"]
format: 2
arc: 0.15.1
steps:
  - install: {chart: controller, version: 0.14.2}
  - install: {chart: scale-set, name: linux, version: 0.14.2}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - upgrade: {name: arc, version: 0.15.1}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}

  - name: The symptom
    expect:
      objects: {kind: EphemeralRunnerSet}
      count: 0
      within: 11m
      knownFailure: no release takes the old finalizer off
  - name: The cause
    expect: {findings: {id: stuck-finalizer, causes: runner-set-finalizer-renamed}}

  - name: The remedy
    patch: {objects: {kind: EphemeralRunnerSet}, merge: {metadata: {finalizers: null}}}
  - expect: {objects: {kind: EphemeralRunnerSet}, count: 0}
