name: A numeric log level stops the controller
description: >
  The controller's first logger takes a number as its level. The one added in 0.14.0 does not.
tags: ["trait:namedLogLevelsOnly"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - install: {chart: controller, values: {flags: {logLevel: "-2"}}}
  - install: {chart: scale-set, name: linux}
  - {only: before, expect: {scaleSets: {name: linux, session: true}, within: 5m}}
  - {only: after, expect: {logs: {message: {$contains: "invalid log level: -2"}}, within: 5m}}
  - {only: after, expect: {scaleSets: {}, count: 0, for: 5m}}
