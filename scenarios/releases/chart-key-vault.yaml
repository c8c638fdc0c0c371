name: keyVault becomes the scale set's vaultConfig
description: >
  Older charts ignore it, and look for a Secret with the name that was meant for the vault.
tags: ["trait:chartKeyVault"]
format: 2
variants:
  before: {arc: 0.11.0}
  after: {arc: 0.12.0}
steps:
  - install: {chart: controller}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret: github-app
        keyVault:
          type: azure_key_vault
          azureKeyVault:
            url: https://example.vault.azure.net
            tenantId: tenant
            clientId: client
            certificatePath: /akv/cert.pfx
  - only: before
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {vaultConfig: {$exists: false}}}
  - only: after
    expect:
      objects: {kind: AutoscalingRunnerSet}
      all: {spec: {vaultConfig: {type: azure_key_vault, azureKeyVault: {clientId: client}}}}
