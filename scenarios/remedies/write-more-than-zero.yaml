name: A setting for which 0 means the default takes effect as 1
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, values: {replicaCount: 0}}
  - expect: {findings: {id: ignored-value, causes: zero-means-default, remedy: write-more-than-zero}}

  - name: The remedy
    upgrade: {name: arc, values: {replicaCount: 1}}

  - name: The result
    expect: {findings: {}, count: 0}
