name: Under the eventual strategy an idle runner can keep the listener away
description: >
  A change that only concerns the listener deletes it, and the new one waits for all runners to
  end. Nothing scales the runner set down, so an idle runner holds it up for good.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller, values: {flags: {updateStrategy: eventual}}}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - upgrade: {name: linux, values: {maxRunners: 7}}
  - expect: {objects: {kind: AutoscalingListener}, count: 0, within: 1m, for: 1h}
  - expect: {logs: {message: {$contains: Creating a new AutoscalingListener is waiting}}}
