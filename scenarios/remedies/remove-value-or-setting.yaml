name: A value takes effect without the setting that overrules it
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          type: kubernetes
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
        template: {spec: {volumes: [{name: work, emptyDir: {}}]}}
  - expect: {findings: {id: ignored-value, causes: value-overruled, remedy: remove-value-or-setting}}

  - name: The remedy
    upgrade: {name: linux, values: {template: {spec: {volumes: null}}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect:
      objects: {kind: AutoscalingRunnerSet, spec: {template: {spec: {volumes: [{ephemeral: {$exists: true}}]}}}}
