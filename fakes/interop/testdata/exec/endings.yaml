name: Exit codes, panics and signals
steps:
  - apply:
      - apiVersion: v1
        kind: Pod
        metadata: {name: quitters, namespace: default}
        spec:
          restartPolicy: Never
          containers:
            - {name: exits, image: &image "gha-runner-scale-set-controller:0.14.2", args: [--exit=7]}
            - {name: panics, image: *image, command: [/ghalistener, --panic]}
      - apiVersion: v1
        kind: Pod
        metadata: {name: stayers, namespace: default}
        spec:
          terminationGracePeriodSeconds: 3
          containers:
            - {name: polite, image: *image, args: [--metrics-addr=0]}
            - {name: stubborn, image: *image, command: [/ghalistener, --stubborn]}
  - expect:
      objects:
        kind: Pod
        name: quitters
        status:
          containerStatuses:
            - {name: exits, state: {terminated: {exitCode: 7}}}
            - {name: panics, state: {terminated: {exitCode: 2}}}
      within: 1m
  - expect: {findings: {id: panic, message: {$contains: as asked}}}
  - expect: {logs: {message: ready}, count: 2, within: 1m}
  - patch: {objects: {kind: Pod, name: stayers}, merge: {metadata: {finalizers: [example.com/keep]}}}
  - delete: {objects: {kind: Pod, name: stayers}}
  - expect:
      objects:
        kind: Pod
        name: stayers
        status:
          containerStatuses:
            - {name: polite, state: {terminated: {exitCode: 0}}}
            - {name: stubborn, state: {terminated: {exitCode: 137}}}
      within: 1m
  - expect: {logs: {message: got SIGTERM}, count: 2}
