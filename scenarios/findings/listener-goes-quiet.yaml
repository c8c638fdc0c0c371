name: A job waits because a listener that was working has stopped
description: >
  The scale set is up before each variant breaks its listener in a different way. The threshold is
  lowered, since some of them restart it every few seconds.
tags: [findings]
format: 2
thresholds: {jobWaiting: 3m}
variants:
  hung: {}
  polls-unanswered: {}
  evicted: {arc: 0.13.0}
  node-lost: {}
  scale-set-forgotten: {}
  allowance-spent: {github: {hourlyApiAllowance: 2}}
  draining: {set: {arc.flags.updateStrategy: eventual, linux.minRunners: 1}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - expect: {calls: {operation: poll}, within: 5m}
  - {only: hung, fault: {pods: &listener {name: {$regex: -listener$}}, do: hang}}
  - {only: polls-unanswered, fault: {calls: {operation: poll}, hang: true}}
  - {only: evicted, fault: {pods: *listener, do: evict}}
  - {only: node-lost, fault: {pods: *listener, do: loseNode}}
  - {only: scale-set-forgotten, fault: {forget: scaleSets}}
  - {only: allowance-spent, fault: {pods: *listener, do: crash}}
  - {only: draining, upgrade: {name: linux, values: {maxRunners: 4}}}
  - wait: 1m
  - name: An idle runner needs no listener to take the first job
    jobs: {runsOn: linux, count: 2, duration: 1h}
  - wait: 3m
  - only: hung
    expect: {findings: {id: job-waiting, message: {$regex: 'it has stopped polling'}}}
  - only: polls-unanswered
    expect: {findings: {id: job-waiting, message: {$regex: 'hears nothing.*poll.*never answered'}}}
  - only: evicted
    expect: {findings: {id: job-waiting, message: {$regex: 'Evicted.*has not replaced it'}}}
  - only: node-lost
    expect: {findings: {id: job-waiting, message: {$regex: 'Node node-1 has stopped reporting'}}}
  - only: scale-set-forgotten
    expect: {findings: {id: job-waiting, message: {$regex: 'keeps restarting.*No runner scale set found.*install it again'}}}
  - only: allowance-spent
    expect: {findings: {id: job-waiting, message: {$regex: 'keeps restarting.*rate limit exceeded.*hourly allowance'}}}
  - only: draining
    expect: {findings: {id: job-waiting, message: {$regex: 'has no listener.*`eventual` waits'}}}
