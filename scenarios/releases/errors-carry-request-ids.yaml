name: Errors from GitHub name the request
description: >
  GitHub's support asks for that id.
tags: ["trait:errorsCarryRequestIds"]
format: 2
variants:
  before: {arc: 0.9.0}
  after: {arc: 0.9.1}
steps:
  - fault: {calls: {operation: createScaleSet}, code: 400, times: 1}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - {only: before, expect: {logs: {message: {$contains: "400 - had issue communicating with Actions backend"}}}}
  - {only: after, expect: {logs: {message: {$contains: "actions error: StatusCode 400, AcivityId"}}}}
