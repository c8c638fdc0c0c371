name: A token that ends in a newline fails at once
description: >
  Go refuses to send it. Before 0.9.3 that is tried five times, over 15 s.
tags: ["trait:retriesInvalidHeader"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: {github_token: "ghp_example\n"}}}
  - {only: before, expect: {logs: {message: {$regex: 'giving up after 5 attempt.*invalid header'}}, within: 2m}}
  - {only: after, expect: {logs: {message: {$regex: 'giving up after 1 attempt.*invalid header'}}, within: 2m}}
