name: Credentials can come from a vault
description: >
  With keyVault set the credentials are not read from a Secret. The controller and the listener
  each sign in to the vault with a certificate file, and nothing happens until the controller
  has its own mounted.
tags: [reconcilers]
github: {vaultSecrets: {github-token: '{"github_token": "example"}'}}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret: github-token
        keyVault:
          type: azure_key_vault
          azureKeyVault:
            url: https://ci.vault.example.com
            tenantId: tenant
            clientId: client
            certificatePath: /vault/cert.pfx
        listenerTemplate:
          spec:
            containers: [{name: listener, volumeMounts: &mounts [{name: vault, mountPath: /vault}]}]
            volumes: &volumes [{name: vault, secret: {secretName: vault-login}}]
  - expect:
      logs: {message: {$contains: 'cert path "/vault/cert.pfx" does not exist'}}
      within: 5m
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: vault-login, namespace: arc-systems}
      stringData: {cert.pfx: certificate}
  - upgrade: {name: arc, values: {volumes: *volumes, volumeMounts: *mounts}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {requests: {verb: get, resource: secrets, name: github-token}, count: 0}
