name: The charts refuse values that cannot work
description: >
  Each failure has the message that Helm would show, and leaves nothing installed.
format: 2
steps:
  - name: A scale set looks for its controller
    install: {chart: scale-set, name: linux}
    error: {message: {$contains: No gha-rs-controller deployment found}}
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 3, maxRunners: 2}}
    error: {message: {$contains: maxRunners has to be greater or equal to minRunners}}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: {github_app_id: "1"}}}
    error: {message: {$contains: github_app_installation_id}}
  - install: {chart: scale-set, name: linux, values: {containerMode: dind}}
    error: {message: {$contains: "values.containerMode must be a map, not a string"}}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0}
