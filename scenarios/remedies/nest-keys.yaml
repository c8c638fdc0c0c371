name: A key with dots takes effect once it is nested
tags: [remedies]
format: 2
steps:
  - install: {chart: controller, values: {flags.logLevel: info}}
  - expect: {findings: {id: ignored-value, causes: key-has-dots, remedy: nest-keys}}

  - name: The remedy
    upgrade: {name: arc, values: {flags.logLevel: null, flags: {logLevel: info}}}

  - name: The result
    expect: {findings: {}, count: 0}
  - expect: {objects: {kind: Deployment, spec: {template: {spec: {containers: [{args: [--log-level=info]}]}}}}}
