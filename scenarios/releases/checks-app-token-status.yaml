name: A GitHub App that is refused a token is told so
description: >
  Before 0.9.3 the refusal is read as an empty token, and the error is about the call after it.
tags: ["trait:checksAppTokenStatus"]
format: 2
variants:
  before: {arc: 0.9.2}
  after: {arc: 0.9.3}
steps:
  - install: {chart: controller}
  - fault: {calls: {operation: appToken}, code: 404}
  - install:
      chart: scale-set
      name: linux
      values:
        githubConfigSecret:
          github_app_id: "1"
          github_app_installation_id: "2"
          github_app_private_key: |
            -----BEGIN RSA PRIVATE KEY-----
            MIICXAIBAAKBgQDp24TytgTRppUaJTOYEgd8LaRadCMqEEjnkoPiFJGUFeJgtqwJ
            gyCp62tnbwgv3U06fRno2LxvGpMLFLPdrlTdJ28dTA6jWuQSA9puLyYn4BAbGTIz
            0IOXU4dKb4mET4XIfnbPjsNbioON7ZnFwBFfC6s2Cng6DGYAQE4jSFEqUQIDAQAB
            AoGABsInV3RXM0/jIzxL/2sV+ErBYzPUCFUsJjUfxprdkjAHuM/OrP+zI/X/xp94
            1xlIMBaJdyc8WuGjukBA6nktTqC+JR852rq/S1NtWcU+dgpP3VVoWprkN53CUwBh
            1+38R0eMErbKsoxEKQ0BTQsfKl2JMmX6l9NcXCMB194gfAECQQD4ySNrCW3T59E3
            Skng5E66MzH9NLCbGvBXXUsfdU70cFNHuRG/NOnBQWq6dXEIolt7+cWXyZFDUQJ+
            AAgYFg1hAkEA8KOPubDfe1urNeY24L5LqYZ0J+1KiriZvf8uy4EbsqRKQV8XcUqu
            esSHEDjehr8ZoiJx6TjSsUSjA7oeb7XS8QJAUa9I78YCx4bfzLWZmDueFcjlauu3
            6NVpgGXjWorbx6pxzaTYTN2Euq1N67bPzDPysbwKwpGuHlok5VYBUlc7QQJAUBIs
            rd4jztlG1A2BbzEC3irmFa8IobYhOi5iNMcGH2A5cR0iIMl321PvmT9DFFUcQ23w
            t2j3+pJbJ89Td1pqEQJBAL2AqyInSire/CDlJQ63TNYMJbiDWyDAshuqMD2pURZy
            NLr0ZHZWtSfuV0LGa4/Ad+UlIoqoN58bi+x1Hkr51p4=
            -----END RSA PRIVATE KEY-----
  - expect: {logs: {message: {$contains: failed to get runner registration token}}, within: 5m}
  - {only: before, expect: {calls: {operation: registrationToken, code: 401}}}
  - {only: after, expect: {calls: {operation: registrationToken}, count: 0}}
  - {only: after, expect: {logs: {message: {$contains: failed to get access token for GitHub App auth}}}}
