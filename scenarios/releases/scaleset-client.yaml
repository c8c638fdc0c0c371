name: A new GitHub client words errors its own way
description: >
  0.14.0 replaced ARC's own client with actions/scaleset, so the same refusal reads differently.
tags: ["trait:scalesetClient"]
format: 2
variants:
  before: {arc: 0.13.1}
  after: {arc: 0.14.0}
steps:
  - fault: {calls: {operation: createScaleSet}, code: 403}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - only: before
    expect: {logs: {message: {$contains: "actions error: StatusCode 403, AcivityId"}}, within: 5m}
  - only: after
    expect:
      logs: {message: {$regex: 'request POST \S+ failed\(status="403 Forbidden"\)'}}
      within: 5m
