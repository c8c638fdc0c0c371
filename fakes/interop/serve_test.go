package interop

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func TestServeStopsCleanlyWithAWatchOpen(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM} {
		s := serve(t)
		info, err := os.Stat(s.kubeconfig)
		require.NoError(t, err)
		require.Equal(t, os.FileMode(0o600), info.Mode())
		watcher, err := s.kube.CoreV1().Pods("").Watch(t.Context(), metav1.ListOptions{})
		require.NoError(t, err)
		require.Zero(t, s.stop(signal))
		require.NoFileExists(t, s.kubeconfig)
		watcher.Stop()
	}
}

func TestServeRefusesBadUsage(t *testing.T) {
	t.Parallel()
	busy, err := url.Parse(serve(t).config.Host)
	require.NoError(t, err)
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	for args, complaint := range map[string]string{
		"--port " + busy.Port(): "address already in use",
		"--github-port 70000":   "70000",
		"--github flwo=acquire": `"flow"`,
		"testdata/absent.yaml":  "testdata/absent.yaml",
	} {
		p := start(t, arcsim(t, append([]string{"serve", "--kubeconfig", kubeconfig}, strings.Fields(args)...)...))
		require.Equal(t, 2, p.wait(), args)
		require.Contains(t, p.said(), complaint)
		require.NoFileExists(t, kubeconfig)
	}
}

func TestServeWantsAValidToken(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare")
	for _, token := range []string{"", "guess"} {
		config := rest.CopyConfig(s.config)
		config.BearerToken = token
		for _, path := range []string{"/api/v1/namespaces", "/arcsim/v1", "/arcsim/v1/jobs"} {
			err := kubernetes.NewForConfigOrDie(config).RESTClient().Get().AbsPath(path).Do(t.Context()).Error()
			require.True(t, apierrors.IsUnauthorized(err), "%s: %v", path, err)
		}
	}
}

func TestServeRefusesHugeAndDeepBodies(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare")
	huge := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Name: "huge"},
		Data:       map[string]string{"k": strings.Repeat("x", 4<<20)},
	}
	_, err := s.kube.CoreV1().ConfigMaps("default").Create(t.Context(), huge, metav1.CreateOptions{})
	require.True(t, apierrors.IsRequestEntityTooLargeError(err), "%v", err)

	deep := strings.Repeat(`{"a":`, 100_000) + "1" + strings.Repeat("}", 100_000)
	err = s.kube.CoreV1().RESTClient().Post().Namespace("default").Resource("configmaps").
		SetHeader("Content-Type", "application/json").Body([]byte(deep)).Do(t.Context()).Error()
	require.True(t, apierrors.IsBadRequest(err), "%v", err)
}
