# A small Flux folder, on which each release of arcsim is tried.
apiVersion: v1
kind: Namespace
metadata: {name: arc}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: arc, namespace: arc}
spec: {type: oci, url: "oci://ghcr.io/actions/actions-runner-controller-charts"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: controller, namespace: arc}
spec:
  chart:
    spec: {chart: gha-runner-scale-set-controller, version: 0.14.2, sourceRef: {kind: HelmRepository, name: arc}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: linux, namespace: arc}
spec:
  chart:
    spec: {chart: gha-runner-scale-set, version: 0.14.2, sourceRef: {kind: HelmRepository, name: arc}}
  values: {githubConfigUrl: "https://github.com/acme", githubConfigSecret: github, maxRunners: 5}
