name: A week without jobs
description: Measures the cost of the listener's polls, and of the watches that are renewed.
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1}}
  - wait: 7d
  - expect: {runners: {online: true}, count: 1}
