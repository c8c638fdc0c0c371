name: The error for a missing credentials Secret loses its cause
description: >
  With vault support came a resolver that reports only the Secret's name, so a missing Secret
  and a missing permission read alike.
tags: ["trait:secretResolver"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: absent}}
  - only: before
    expect:
      logs:
        message: {$contains: 'failed to find GitHub config secret: secrets "absent" not found'}
      within: 5m
  - only: after
    expect:
      logs: {message: {$regex: 'failed to get kubernetes secret: "arc-runners/absent"$'}}
      within: 5m
