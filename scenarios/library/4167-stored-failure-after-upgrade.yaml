name: After an upgrade to 0.12, one stored pod failure stops the controller from listing runners
description: >
  Up to 0.11.0 a runner records each failed pod as `true`; from 0.12.0, as a time. If any runner has
  such a record at the upgrade, the new controller cannot decode the list of runners. Its caches never
  fill, so it does no work, although its pod stays Running. Helm leaves the old CRDs in place, and new
  ones would not change what is stored. Clearing the record sets the controller going.
links: [https://github.com/actions/actions-runner-controller/issues/4167]
tags: [library, "symptom:no-runner"]
format: 2
variants:
  to-0.12.0: {arc: 0.11.0}
  to-0.12.1: {arc: 0.11.0}
  no-stored-failure: {arc: 0.11.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, within: 5m}
  - {only: &broken [to-0.12.0, to-0.12.1], fault: {pods: {namespace: arc-runners}, do: crash}}
  - wait: 1m

  - {only: to-0.12.0, upgrade: {name: arc, version: 0.12.0}}
  - {only: &later [to-0.12.1, no-stored-failure], upgrade: {name: arc, version: 0.12.1}}
  - {name: The controller rolls out, wait: 2m}
  - {only: to-0.12.0, upgrade: {name: linux, version: 0.12.0}}
  - {only: *later, upgrade: {name: linux, version: 0.12.1}}
  - jobs: {runsOn: linux, count: 3}

  - name: The symptom
    only: *broken
    expect:
      jobs: {result: succeeded}
      count: 3
      within: 15m
      knownFailure: no release reads the old form
  - name: The cause
    only: *broken
    expect:
      findings: {id: job-waiting, message: {$regex: "failed to list .*EphemeralRunner: json: cannot unmarshal bool"}}
  - name: The remedy
    only: *broken
    patch: {objects: {kind: EphemeralRunner}, subresource: status, merge: {status: {failures: null}}}
  - expect: {jobs: {result: succeeded}, count: 3, within: 15m}
  - name: The new controller has replaced the listener, though the scale set's spec is as it was
    only: *broken
    expect: {objects: {kind: AutoscalingListener}, count: 1, all: {spec: {image: {$contains: ":0.12."}}}}
