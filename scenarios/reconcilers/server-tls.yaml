name: A private CA must be a certificate in a ConfigMap
description: >
  The controller reads the ConfigMap before each talk with GitHub, and does nothing until it
  holds a certificate.
tags: [reconcilers]
format: 2
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values: {githubServerTLS: {certificateFrom: {configMapKeyRef: {name: ca, key: ca.crt}}}}
  - expect:
      logs: {message: {$contains: 'failed to get configmap ca: configmaps "ca" not found'}}
      within: 1m
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: ca, namespace: arc-runners}
      data: {ca.crt: not a certificate}
  - expect:
      logs: {message: {$contains: "failed to get tls config: failed to parse certificate"}}
      within: 1m
  - expect: {calls: {}, count: 0}
  - patch:
      objects: {kind: ConfigMap, name: ca}
      merge:
        data:
          ca.crt: |
            -----BEGIN CERTIFICATE-----
            MIIBPzCB8qADAgECAhN1zYgyJ2EljfNwTDGGmaRYP+bYMAUGAytlcDAVMRMwEQYD
            VQQDDApleGFtcGxlLWNhMCAXDTI2MTIyNTEwMjM1NVoYDzIxMjYxMjAxMTAyMzU1
            WjAVMRMwEQYDVQQDDApleGFtcGxlLWNhMCowBQYDK2VwAyEAtcnAoGYN2nyybGv5
            Nys3v+y2IpealKVzqOuV792SSt2jUzBRMB0GA1UdDgQWBBRX0m4xlYP8Dp1BP7xk
            xs/hIjdh3TAfBgNVHSMEGDAWgBRX0m4xlYP8Dp1BP7xkxs/hIjdh3TAPBgNVHRMB
            Af8EBTADAQH/MAUGAytlcANBACmPPeD6uE8vZiD7QrY5dYjgE7ipzuiovN0xXjDZ
            TwNPLJMmC0q7Z0omji5J77AfYk60dsC6DNsz1afpKe4etQg=
            -----END CERTIFICATE-----
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
