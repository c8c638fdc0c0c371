name: With a private CA, the runner needs the certificate as well as ARC does
tags: [network]
format: 2
network:
  privateCA: &ca |
    -----BEGIN CERTIFICATE-----
    MIIBPDCB76ADAgECAhRkmvhl9RmsziRwqcYZzxQI2n4jbTAFBgMrZXAwEzERMA8G
    A1UEAwwIc3RhbmQtaW4wIBcNMjYxMjI1MTcxMDUyWhgPMjEyNjEyMDExNzEwNTJa
    MBMxETAPBgNVBAMMCHN0YW5kLWluMCowBQYDK2VwAyEAcLJ8DlrnlilnEOTa213+
    Ktba3TxMREy4K/XeCOQdwdyjUzBRMB0GA1UdDgQWBBRk2oJD++M8s+L9dJU7TrD/
    Iko/6zAfBgNVHSMEGDAWgBRk2oJD++M8s+L9dJU7TrD/Iko/6zAPBgNVHRMBAf8E
    BTADAQH/MAUGAytlcANBAGLT8DziOVwiHfGAjPuzoFcsw7rU/AlW0rBNAstCrHvA
    +Cofsd9yfQYZURYLjEKE2Y5S6Dn7NzrGE8XBZEFlNgY=
    -----END CERTIFICATE-----
thresholds: {jobWaiting: 1m}
variants:
  trusted: {set: {linux.githubServerTLS.runnerMountPath: /usr/local/share/ca-certificates/}}
  not-given: {set: {linux.githubServerTLS: null}}
  not-in-runner: {}
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: ca, namespace: arc-runners}, data: {ca.crt: *ca}}
  - install:
      chart: scale-set
      name: linux
      values: {githubServerTLS: {certificateFrom: {configMapKeyRef: {name: ca, key: ca.crt}}}}
  - jobs: {runsOn: linux}
  - {only: trusted, expect: {jobs: {result: succeeded}, within: 3m}}
  - {only: not-given, expect: {findings: {id: job-waiting, message: {$regex: "unknown authority.*under githubServerTLS"}}, within: 3m}}
  - {only: not-in-runner, expect: {findings: {id: job-waiting, message: {$regex: "SSL connection.*runnerMountPath"}}, within: 3m}}
