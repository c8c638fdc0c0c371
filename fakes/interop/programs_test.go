package interop

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const scaleSetManifest = `
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata:
  name: linux
  labels: {app.kubernetes.io/version: 0.13.1}
spec:
  githubConfigUrl: %s/org
  githubConfigSecret: credentials
  template:
    spec:
      containers: [{name: runner, image: "ghcr.io/actions/actions-runner:latest"}]
`

// The server is bare, so no pod runs: the two processes are all the ARC there is.
func TestControllerAndListenerRunAsProcesses(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare", "testdata/crds.yaml")
	sh := s.shell(t)
	sh.run("kubectl create secret generic credentials --from-literal github_token=token")
	sh.run("kubectl apply -f -", fmt.Sprintf(scaleSetManifest, s.github))

	cmd := arcsim(t, "controller", "--arc", "0.13.1", "--kubeconfig", s.kubeconfig,
		"--auto-scaling-runner-set-only", "--metrics-addr=0", "--listener-metrics-addr", "0")
	cmd.Env = []string{"CONTROLLER_MANAGER_POD_NAMESPACE=arc-systems", "CONTROLLER_MANAGER_CONTAINER_IMAGE=arc:0.13.1"}
	controller := start(t, cmd)

	config := filepath.Join(t.TempDir(), "config.json")
	eventually(t, "the listener's configuration", func() bool {
		secrets, err := s.kube.CoreV1().Secrets("arc-systems").List(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		for _, secret := range secrets.Items {
			if content, found := secret.Data["config.json"]; found {
				return os.WriteFile(config, content, 0o600) == nil
			}
		}
		return false
	})
	cmd = arcsim(t, "listener", "--arc", "0.13.1")
	cmd.Env = []string{"KUBECONFIG=" + s.kubeconfig, "LISTENER_CONFIG_PATH=" + config}
	listener := start(t, cmd)

	s.queue(t, `{"runsOn": "linux", "count": 2}`)
	eventually(t, "two runner pods", func() bool {
		pods, err := s.kube.CoreV1().Pods("default").List(t.Context(), metav1.ListOptions{})
		return err == nil && len(pods.Items) == 2
	})
	require.Equal(t, 1, listener.stop(syscall.SIGTERM), "ARC's listener never exits 0")
	require.Zero(t, controller.stop(syscall.SIGINT))
}
