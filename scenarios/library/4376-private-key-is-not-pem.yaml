name: An App's private key that is not PEM keeps the scale set from being registered
description: >
  The controller signs in with the key before it does anything else, so no scale set is registered and
  no listener is made. The reporter's key came through an ExternalSecret. How it was spoilt is
  assumed: here its line breaks are written as `\n`.
links: [https://github.com/actions/actions-runner-controller/issues/4376]
tags: [library, "symptom:no-listener"]
format: 2
arc: 0.13.1
thresholds: {jobWaiting: 3m}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: github, namespace: arc-runners}
        stringData:
          github_app_id: "1"
          github_app_installation_id: "2"
          github_app_private_key: 'first line\nsecond line'
  - install: {chart: scale-set, name: linux, values: {githubConfigSecret: github}}
  - jobs: {runsOn: linux}

  - name: The symptom
    expect: {objects: {kind: AutoscalingListener}, count: 0, for: 4m}
  - name: The cause
    expect:
      findings: {id: job-waiting, causes: scale-set-not-registered, message: {$contains: Key must be a PEM encoded}}
  - expect: {findings: {id: job-waiting, remedy: correct-private-key}}
