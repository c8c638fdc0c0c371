name: A scale set registers once the vault's certificate is mounted where it says
tags: [remedies]
format: 2
steps:
  - install:
      chart: controller
      values:
        volumes: [&volume {name: vault, secret: {secretName: vault}}]
        volumeMounts: [&mount {name: vault, mountPath: /vault}]
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: vault, namespace: arc-systems}
      stringData: {cert.pem: stand-in}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret: github
        keyVault:
          type: azure_key_vault
          azureKeyVault:
            url: "https://example.vault.azure.net"
            tenantId: tenant
            clientId: client
            certificatePath: /wrong/cert.pem
        listenerTemplate: {spec: {volumes: [*volume], containers: [{name: listener, volumeMounts: [*mount]}]}}
  - jobs: {runsOn: linux}
  - expect: {findings: {id: job-waiting, causes: reconcile-error, remedy: correct-key-vault}, within: 15m}

  - name: The remedy
    upgrade: {name: linux, values: {keyVault: {azureKeyVault: {certificatePath: /vault/cert.pem}}}}

  - name: The result
    expect: {jobs: {result: succeeded}, within: 5m}
  - expect: {findings: {}, count: 0, within: 20m}
