name: A runner starts once the ConfigMap that it mounts exists
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        template:
          spec:
            volumes: [{name: settings, configMap: {name: settings}}]
            containers:
              - {name: runner, image: "example.com/runner:1", volumeMounts: [{name: settings, mountPath: /settings}]}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: warning-event, remedy: create-volume-source}, within: 15m}

  - name: The remedy
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: arc-runners}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
