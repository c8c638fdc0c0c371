name: A job that waits for a full scale set runs once maxRunners is raised
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {maxRunners: 1}}
  - jobs: {runsOn: linux, duration: 2h}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: at-max-runners, remedy: raise-max-runners}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {maxRunners: 2}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
