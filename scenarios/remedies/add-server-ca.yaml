name: The controller trusts a private CA once the scale set has it
tags: [remedies]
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
steps:
  - install: {chart: controller}
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-runners}}
      - {apiVersion: v1, kind: ConfigMap, metadata: {name: ca, namespace: arc-runners}, data: {ca.crt: *ca}}
  - install: {chart: scale-set, name: linux}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: add-server-ca}, within: 15m}

  - name: The remedy
    upgrade:
      name: linux
      values:
        githubServerTLS:
          certificateFrom: {configMapKeyRef: {name: ca, key: ca.crt}}
          runnerMountPath: /usr/local/share/ca-certificates/

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
