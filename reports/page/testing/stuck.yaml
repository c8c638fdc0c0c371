# For browser_test: it fails, has a finding and a fault, and has markup and a token where users can.
name: <img src=x onerror=alert(1)></script>
steps:
- install: {chart: controller}
- install:
    chart: scale-set
    name: linux
    values:
      githubConfigSecret: {github_token: ghp_hunter2}
      template: {metadata: {annotations: {note: <img src=x>}}}
- jobs: {runsOn: linux, duration: 10m}
- name: <img src=x>
  expect: {jobs: {state: running}, within: 5m}
- fault: {calls: {operation: jitConfig}, code: 403}
- jobs: {runsOn: linux}
- expect: {jobs: {state: completed}, count: 2, within: 15m}
