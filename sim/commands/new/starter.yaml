# Run it with `arcsim run FILE`. For completion in an editor, save `arcsim schema` as
# scenario.schema.json beside it, and keep the next line.
# yaml-language-server: $schema=scenario.schema.json
name: A scale set runs its jobs, and cleans up
description: Say here what was reported, or what must keep working.
format: 2

# The scenario runs once for each variant. `arcsim releases` lists the releases.
variants:
  latest: {}
  older: {arc: 0.12.1}

steps:
  # As `helm install`. Put your own values here, or name their file under `valuesFiles`.
  - install: {chart: controller}
  - install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 5}}

  # `within` lets virtual time pass until it holds; `always` must hold to the end.
  - expect: {runners: {online: true}, count: 1, within: 5m}
  - always: {jobs: {state: running}, count: {$lte: 5}}

  # Something to go wrong: GitHub fails twice when ARC registers a runner.
  - fault: {calls: {operation: jitConfig}, code: 500, times: 2}

  - jobs: {runsOn: linux, count: 20, duration: 1m}
  - expect: {jobs: {result: succeeded}, count: 20, latency: {p95: {$lt: 10m}}, within: 15m}

  - uninstall: {name: linux}
  - expect: {objects: {kind: AutoscalingRunnerSet}, count: 0, within: 5m}

  # arcsim's own diagnoses. A healthy run has none.
  - expect: {findings: {}, count: 0}
