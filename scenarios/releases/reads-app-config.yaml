name: A listener pinned to 0.11.0 finds no credentials in a newer config file
description: >
  0.12.0 moved the credentials to keys that start with github_. A listenerTemplate that pins the
  older image gives a listener that cannot sign in.
tags: ["trait:readsAppConfig"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        listenerTemplate:
          spec:
            containers:
              - {name: listener, image: "ghcr.io/actions/gha-runner-scale-set-controller:0.11.0"}
  - only: before
    expect: {scaleSets: {name: linux, session: true}, within: 5m}
  - only: after
    expect: {logs: {message: {$contains: GitHub auth credential is missing}}, within: 5m}
