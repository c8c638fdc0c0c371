package interop

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
)

// These are the tests of `arcsim check` that need the kustomize in kubectl.

const helmRelease = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: pool}
spec:
  chart: {spec: {chart: gha-runner-scale-set, version: 0.13.1}}
  values:
    githubConfigUrl: https://github.com/acme
    maxRunners: 5
`

const unprivilegedPatch = `[{op: add, path: /spec/template/spec/securityContext, value: {runAsNonRoot: true}}]`

// check writes these files into a new folder, and gives what `arcsim check` says of it.
func check(t *testing.T, files map[string]string) (status int, output string) {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o755))
	}
	cmd := arcsim(t, "check", ".")
	cmd.Dir = folder
	said, _ := cmd.CombinedOutput()
	require.NoFileExists(t, filepath.Join(folder, "ran"))
	return cmd.ProcessState.ExitCode(), string(said)
}

func TestEachOverlayIsCheckedAndAnErrorIsAtThePatchsLine(t *testing.T) {
	t.Parallel()
	patch := "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: pool}\nspec:\n  values:\n    maxRunners: "
	status, output := check(t, map[string]string{
		"base/kustomization.yaml": "{namespace: base, resources: [pool.yaml]}",
		"base/pool.yaml":          helmRelease,
		"dev/kustomization.yaml":  "{namespace: dev, namePrefix: dev-, resources: [../base]}",
		"prod/kustomization.yaml": "{namespace: prod, resources: [../base], patches: [{path: more.yaml}]}",
		"prod/more.yaml":          patch + "-1",
	})
	require.Equal(t, 2, status, output)
	require.Contains(t, output, "gha-runner-scale-set dev/dev-pool 0.13.1")
	require.Contains(t, output, "prod/more.yaml:6: maxRunners has to be")
	require.NotContains(t, output, "base/pool 0.13.1")
}

func TestPatchesReachWhatAChartRenders(t *testing.T) {
	t.Parallel()
	patches := `[{target: {kind: AutoscalingRunnerSet}, patch: "` + unprivilegedPatch + `"}]`
	for _, files := range []map[string]string{
		{"pool.yaml": helmRelease + "  postRenderers: [{kustomize: {patches: " + patches + "}}]"},
		{"kustomization.yaml": "patches: " + patches + `
helmCharts:
  - name: gha-runner-scale-set
    version: 0.13.1
    valuesInline: {githubConfigUrl: "https://github.com/acme", controllerServiceAccount: {name: a, namespace: b}}`},
	} {
		status, output := check(t, files)
		require.Equal(t, 1, status, output)
		require.Contains(t, output, "runAsUser")
	}
}

func TestKustomizeFetchesNothingAndRunsNoPlugIn(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	remote := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer remote.Close()
	plugIn := `apiVersion: example.test/v1
kind: PlugIn
metadata:
  name: a
  annotations: {config.kubernetes.io/function: "exec: {path: ./plug-in.sh}"}`
	for settings, want := range map[string]int{
		"bases: [URL/base.yaml]\ngenerators: [plug-in.yaml]":     0,
		"configMapGenerator: [{name: a, files: [URL/a.yaml]}]":   0,
		"crds: [URL/crd.json]\nopenapi: {path: URL/schema.json}": 0,
		"patchesStrategicMerge: [URL/patch.yaml]":                2,
		"transformers: [plug-in.yaml]":                           2,
		"transformers: [built-in.yaml]":                          2,
	} {
		status, output := check(t, map[string]string{
			"kustomization.yaml": "resources: [pool.yaml]\nnamePrefix: a-\n" + strings.ReplaceAll(settings, "URL", remote.URL),
			"pool.yaml":          helmRelease,
			"plug-in.yaml":       plugIn,
			"plug-in.sh":         "#!/bin/sh\ntouch \"$(dirname \"$0\")/ran\"",
			"built-in.yaml":      "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: " + remote.URL + "/patch.yaml}",
		})
		require.Equal(t, want, status, settings+"\n"+output)
	}
	require.Zero(t, requests.Load())
}
