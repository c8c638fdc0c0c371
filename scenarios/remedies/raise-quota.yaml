name: A runner gets its pod once the quota has room
tags: [remedies, dump]
format: 2
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: ResourceQuota
        metadata: {name: pods, namespace: arc-runners}
        spec: {hard: {pods: "0"}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - wait: 15m
  - expect: {findings: {id: job-waiting, causes: [runner-has-no-pod, pod-creation-refused], remedy: raise-quota}}

  - name: The remedy
    patch: {objects: {kind: ResourceQuota}, merge: {spec: {hard: {pods: "5"}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
