maxRunners: 3
