name: A value takes effect with the setting that it needs
tags: [remedies]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        containerMode:
          kubernetesModeWorkVolumeClaim: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  - expect: {findings: {id: ignored-value, causes: value-needs-setting, remedy: add-setting-or-remove-value}}

  - name: The remedy
    upgrade: {name: linux, values: {containerMode: {type: kubernetes}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: AutoscalingRunnerSet, spec: {template: {spec: {volumes: [{name: work}]}}}}}
