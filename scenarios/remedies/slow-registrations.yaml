name: A runner that GitHub's limit on registrations held back registers later
tags: [remedies]
format: 2
github: {registrationLimit: 2}
thresholds: {jobWaiting: 1m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux, count: 3, duration: 1h}
  - expect: {findings: {id: job-waiting, causes: github-call-refused, remedy: slow-registrations}, within: 5m}

  - name: The remedy
    wait: 15m

  - name: The result
    expect: {findings: {}, count: 0}
