name: Credentials come from an Azure Key Vault
description: >
  With the vault's certificate mounted in both the controller and the listener, each fetches the
  token itself and no Secret holds it.
tags: [github]
github:
  validTokens: [from-the-vault]
  vaultSecrets: {arc: '{"github_token": "from-the-vault"}'}
steps:
  - apply:
      - {apiVersion: v1, kind: Namespace, metadata: {name: arc-systems}}
      - apiVersion: v1
        kind: Secret
        metadata: {name: vault, namespace: arc-systems}
        stringData: {cert.pfx: certificate}
  - install:
      chart: controller
      values:
        volumes: &volumes [{name: vault, secret: {secretName: vault}}]
        volumeMounts: &mounts [{name: vault, mountPath: /vault}]
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret: arc
        keyVault:
          type: azure_key_vault
          azureKeyVault:
            url: https://ci.vault.example.com
            tenantId: tenant
            clientId: client
            certificatePath: /vault/cert.pfx
        listenerTemplate:
          spec: {volumes: *volumes, containers: [{name: listener, volumeMounts: *mounts}]}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
