githubConfigUrl: https://github.com/acme
githubConfigSecret: {github_token: any}
maxRunners: 3
