name: Mistakes in credentials stop ARC before it calls GitHub
description: >
  A private key that lost its line breaks cannot be read, and a token that ends in a line break,
  as one made with echo does, cannot be sent.
tags: [github]
format: 2
variants:
  flattened-key:
    set:
      linux.githubConfigSecret:
        github_app_id: "42"
        github_app_installation_id: "7"
        github_app_private_key: "-----BEGIN RSA PRIVATE KEY----- AAAA -----END RSA PRIVATE KEY-----"
  token-with-newline:
    set: {linux.githubConfigSecret: {github_token: "example\n"}}
steps:
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux}
  - only: flattened-key
    expect: {logs: {message: {$contains: Key must be a PEM encoded PKCS1 or PKCS8 key}}, within: 5m}
  - only: token-with-newline
    expect: {logs: {message: {$contains: invalid header field value}}, within: 5m}
  - expect: {calls: {}, count: 0, for: 10m}
