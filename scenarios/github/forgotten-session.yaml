name: A listener whose session is lost starts again
description: >
  Its poll fails, it exits, and the controller replaces its pod. A job queued meanwhile still runs.
tags: [github]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - fault: {forget: sessions}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {calls: {operation: openSession, code: 200}, count: 2}
