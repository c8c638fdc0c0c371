name: A listener with a revoked token is restarted with no backoff
description: >
  The kubelet waits longer and longer before it restarts a failing container. But ARC deletes a failed
  listener's pod and makes a new one, so nothing ever waits. With a token that GitHub no longer
  accepts, that means a new pod and another refused call every few seconds until the token is replaced.
links: [https://github.com/actions/actions-runner-controller/issues/4656]
tags: [library, "symptom:listener-restarts"]
format: 2
thresholds: {jobWaiting: 5m}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: {github_token: ghp_old}}}
  - expect: {calls: {operation: poll}, within: 5m}
  - fault: {revokeToken: ghp_old}
  - jobs: {runsOn: linux}
  - wait: 5m

  - {name: Five minutes on, wait: 2m}
  - name: The symptom
    expect:
      requests: &new-pod {verb: create, resource: pods, subresource: "", namespace: arc-systems}
      since: Five minutes on
      count: {$lte: 1}
      knownFailure: no release backs off, as the kubelet by now would to one start in 5 minutes
  - expect: {requests: *new-pod, since: Five minutes on, count: {$gte: 20}}
  - name: The cause
    expect:
      findings: {id: {$in: [job-waiting, restart-loop]}, message: {$regex: "401.*replace the GitHub credentials"}}
      count: 2

  - name: The remedy
    upgrade: {name: linux, values: {githubConfigSecret: {github_token: ghp_new}}}
  - expect: {jobs: {result: succeeded}, within: 10m}
