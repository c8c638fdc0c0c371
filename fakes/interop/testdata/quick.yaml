name: A world with short delays
timings:
  githubRequest: 1ms
  assign: 10ms
  schedule: 1ms
  imagePull: 10ms
  containerStart: 10ms
  runnerConnect: 10ms
  runnerExit: 10ms
  termination: 10ms
steps:
  - expect: {objects: {kind: Namespace, name: default}}
