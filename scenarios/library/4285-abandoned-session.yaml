name: A listener that dies without closing its session locks out its successors
description: >
  GitHub allows one message session for each scale set. A listener closes its own as it stops, but
  one that is killed cannot. Each new listener then gets 409 and exits, and is replaced at once, until
  GitHub lets the old session lapse. How long that takes is not published; here it is 5 minutes.
links: [https://github.com/actions/actions-runner-controller/issues/4285]
tags: [library, "symptom:listener-restarts"]
format: 2
github: {sessionTimeout: 5m}
thresholds: {jobWaiting: 3m}
variants: {killed: {}, stopped-cleanly: {}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - {only: killed, fault: {pods: {name: {$regex: -listener$}}, do: crash, exitCode: 137}}
  - {only: stopped-cleanly, delete: {objects: {kind: Pod, name: {$regex: -listener$}}}}
  - jobs: {runsOn: linux}

  - name: The symptom
    only: killed
    expect:
      jobs: {result: succeeded}
      within: 4m
      knownFailure: no release takes over the session of a listener that has died
  - name: The cause
    only: killed
    expect:
      findings: {id: {$in: [job-waiting, restart-loop]}, causes: session-held-elsewhere, message: {$regex: "active session.*without closing"}}
      count: 2

  - expect: {jobs: {result: succeeded}, within: 4m}
  - {only: stopped-cleanly, expect: {calls: {code: 409}, count: 0}}
