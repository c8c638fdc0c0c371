name: Credentials can come from a vault
description: >
  With keyVault set the credentials are not read from a Secret. The controller and the listener
  each sign in to the vault with a certificate file, and nothing happens until the controller
  has its own mounted. The key below was made for this file and opens nothing.
tags: [reconcilers]
format: 2
github:
  validTokens: [from-the-vault]
  vaultSecrets: {github-token: '{"github_token": "from-the-vault"}'}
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
            certificatePath: /vault/cert.pem
        listenerTemplate:
          spec:
            containers: [{name: listener, volumeMounts: &mounts [{name: vault, mountPath: /vault}]}]
            volumes: &volumes [{name: vault, secret: {secretName: vault-login}}]
  - expect:
      logs: {message: {$contains: 'cert path "/vault/cert.pem" does not exist'}}
      within: 5m
  - apply:
      apiVersion: v1
      kind: Secret
      metadata: {name: vault-login, namespace: arc-systems}
      stringData:
        cert.pem: |
          -----BEGIN CERTIFICATE-----
          MIICAjCCAWugAwIBAgIUdD24diLOOubPQ1jftSOcZhnoJy8wDQYJKoZIhvcNAQEL
          BQAwEjEQMA4GA1UEAwwHZXhhbXBsZTAgFw0yNjEyMjUxNzI4MTZaGA8yMTI2MTIw
          MTE3MjgxNlowEjEQMA4GA1UEAwwHZXhhbXBsZTCBnzANBgkqhkiG9w0BAQEFAAOB
          jQAwgYkCgYEAqilmM3DO5DECsbFVuLGe2uh/ZCXxVk6v1Ck2hKm3gAGAqg3KuTzq
          6rKWKY0fi+x94O0V9bIlDZ+cuU1baDaFR/vyBn2RcjYNoA8jFYUP8dicxvCSmyvd
          tl3wbshVCalSmstcc3z0ToRqR0vT1PcKaMR1pVY35QYO7o9GGAl4OZ8CAwEAAaNT
          MFEwHQYDVR0OBBYEFDnX6lAl6tOynUzBoXcmYHBIVK4cMB8GA1UdIwQYMBaAFDnX
          6lAl6tOynUzBoXcmYHBIVK4cMA8GA1UdEwEB/wQFMAMBAf8wDQYJKoZIhvcNAQEL
          BQADgYEAQCdQtEcm3YzkWu0adfEwIOKNjYU4LOuCRtSkAmQTHy5qFYD8cwjaNlXl
          oLEKkCgFz+n35vwhkzVXYJ7/8WemJoPdNB19WF37ZHdJkuUcWmDO8TcR6xTSjv1I
          /b1bylhWPh1St9LYeHKN2CL/a1idteqtAV7VmkDtblm0VpnUsQY=
          -----END CERTIFICATE-----
          -----BEGIN PRIVATE KEY-----
          MIICdgIBADANBgkqhkiG9w0BAQEFAASCAmAwggJcAgEAAoGBAKopZjNwzuQxArGx
          Vbixntrof2Ql8VZOr9QpNoSpt4ABgKoNyrk86uqylimNH4vsfeDtFfWyJQ2fnLlN
          W2g2hUf78gZ9kXI2DaAPIxWFD/HYnMbwkpsr3bZd8G7IVQmpUprLXHN89E6EakdL
          09T3CmjEdaVWN+UGDu6PRhgJeDmfAgMBAAECgYBwNPx/z1OehfMQ2a99KyNllwrq
          L1sFXr3zWXnp4UBv2I3PlWio3dLLERiULcsvqbMYLz7b1a05XpcqWih8f/dCfS0X
          KTZd3f+ojYS224HqKlyx7pHQFVBST4bXIslkdtqqWlSGZVwiV6lSmKtdPxGhoxev
          OrnXjoDL1wrBawvBgQJBANczHDfSy2WXbEmSoodRplds2oqIUzxBfVy6kmAoycys
          wadNw0/EAbN8d4zuCZPFW0Qb1f6JnraCnCaSO1KhPLsCQQDKbFYYK5s5ro6upM0H
          1TKxxL/hU42/FKR8Xqvq3vYG7Lx832OJNGy8AiDdhggsrurg+I1cjjnAGNGm1skn
          vTptAkBNR8Z3aZSva/xwQ19odvLkbGvi2egCOIZ7eWi9bYhinxuAKFXeXEY8HZOV
          IZqA3ZvTzqc/nE5Jvoey9kqlds+nAkAg1S2pwfjthDi0bxqqeJQ+bVFKNQk6wxhi
          6+AqunthaCiygHFeodg5LocyJzlQNhb24pnbN156oAvxack63uCJAkEAsJnOAh4z
          q/3lTDFZQr2utDIfOCzq80YvwGjo91zedoiKJ7cLO/4uUMmAFT277ilr3tMZcbTA
          gG4js0F0EFu+Ow==
          -----END PRIVATE KEY-----
  - upgrade: {name: arc, values: {volumes: *volumes, volumeMounts: *mounts}}
  - jobs: {runsOn: linux}
  - expect: {jobs: {result: succeeded}, within: 10m}
  - expect: {requests: {verb: get, resource: secrets, name: github-token}, count: 0}
