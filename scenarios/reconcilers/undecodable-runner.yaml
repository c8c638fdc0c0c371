name: One runner that the controller cannot decode blinds it to all runners
description: >
  0.11.0 stores pod failures as booleans, and 0.12.0 reads them as times. After the upgrade the
  list of runners fails as a whole, so the new controller never starts work.
tags: [reconcilers]
format: 2
arc: 0.11.0
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - fault: {pods: {namespace: arc-runners}, do: crash}
  - expect: {objects: {kind: EphemeralRunner, status: {failures: {$exists: true}}}, within: 1m}
  - {name: upgraded, upgrade: {name: arc, version: 0.12.0}}
  - expect:
      logs:
        message:
          $contains: >-
            failed to list *v1alpha1.EphemeralRunner: json: cannot unmarshal bool into Go struct
            field EphemeralRunnerStatus.items.status.failures of type string
      within: 5m
  - expect: {logs: {message: Starting workers}, since: upgraded, count: 0, for: 30m}
