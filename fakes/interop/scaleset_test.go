package interop

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/actions/scaleset"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func signIn(t *testing.T, configURL, token string, options ...scaleset.HTTPOption) *scaleset.Client {
	t.Helper()
	client, err := scaleset.NewClientWithPersonalAccessToken(scaleset.NewClientWithPersonalAccessTokenConfig{
		GitHubConfigURL: configURL, PersonalAccessToken: token,
	}, options...)
	require.NoError(t, err)
	return client
}

func createScaleSet(t *testing.T, client *scaleset.Client) int {
	t.Helper()
	set, err := client.CreateRunnerScaleSet(t.Context(), &scaleset.RunnerScaleSet{Name: "linux", RunnerGroupID: 1})
	require.NoError(t, err)
	return set.ID
}

// A queue reads a session's messages as ARC's listener does.
type queue struct {
	*scaleset.MessageSessionClient
	last int
}

func openQueue(t *testing.T, client *scaleset.Client, set int) *queue {
	t.Helper()
	session, err := client.MessageSessionClient(t.Context(), set, "interop")
	require.NoError(t, err)
	return &queue{MessageSessionClient: session}
}

func (q *queue) next(t *testing.T) *scaleset.RunnerScaleSetMessage {
	t.Helper()
	message, err := q.GetMessage(t.Context(), q.last, 10)
	require.NoError(t, err)
	require.NotNil(t, message, "the poll came back empty")
	require.NoError(t, q.DeleteMessage(t.Context(), message.MessageID))
	q.last = message.MessageID
	return message
}

func TestTokenSignInAtEveryScope(t *testing.T) {
	t.Parallel()
	s, ctx := serve(t, "--bare", "--github", "validTokens=[good]"), t.Context()
	for _, scope := range []string{"/org", "/org/repo", "/enterprises/firm"} {
		client := signIn(t, s.github+scope, "good")
		group, err := client.GetRunnerGroupByName(ctx, scaleset.DefaultRunnerGroup)
		require.NoError(t, err)
		id := createScaleSet(t, client)
		_, err = client.UpdateRunnerScaleSet(ctx, id, &scaleset.RunnerScaleSet{Name: "renamed"})
		require.NoError(t, err)
		found, err := client.GetRunnerScaleSet(ctx, group.ID, "renamed")
		require.NoError(t, err)
		require.Equal(t, id, found.ID)
		require.NoError(t, client.DeleteRunnerScaleSet(ctx, id))
		_, err = client.GetRunnerScaleSetByID(ctx, id)
		require.ErrorContains(t, err, "404")
	}
	_, err := signIn(t, s.github+"/org", "bad").GetRunnerScaleSet(ctx, 1, "linux")
	require.ErrorContains(t, err, "401")
}

func TestAppSignInAndRunnerErrors(t *testing.T) {
	t.Parallel()
	s, ctx := serve(t, "--bare", "--github", "checkAppJwt=true"), t.Context()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	require.NoError(t, err)
	keyText := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	client, err := scaleset.NewClientWithGitHubApp(scaleset.ClientWithGitHubAppConfig{
		GitHubConfigURL: s.github + "/org",
		GitHubAppAuth:   scaleset.GitHubAppAuth{ClientID: "1", InstallationID: 2, PrivateKey: string(keyText)},
	})
	require.NoError(t, err)

	set, setting := createScaleSet(t, client), &scaleset.RunnerScaleSetJitRunnerSetting{Name: "r"}
	jit, err := client.GenerateJitRunnerConfig(ctx, setting, set)
	require.NoError(t, err)
	_, err = client.GenerateJitRunnerConfig(ctx, setting, set)
	require.ErrorIs(t, err, scaleset.RunnerExistsError)
	runner, err := client.GetRunnerByName(ctx, "r")
	require.NoError(t, err)
	require.Equal(t, jit.Runner, runner)
	require.NoError(t, client.RemoveRunner(ctx, int64(runner.ID)))
	_, err = client.GetRunner(ctx, runner.ID)
	require.ErrorIs(t, err, scaleset.RunnerNotFoundError)
}

func TestAJobsWholeLifeInBothFlows(t *testing.T) {
	t.Parallel()
	for _, flow := range []string{"assign", "acquire"} {
		t.Run(flow, func(t *testing.T) {
			s, ctx := serve(t, "--github", "flow="+flow, quick), t.Context()
			client := signIn(t, s.github+"/org", "token")
			set := createScaleSet(t, client)
			messages := openQueue(t, client, set)
			queued := s.queue(t, `{"runsOn": "linux", "duration": "1h"}`)

			if flow == "acquire" {
				available := messages.next(t).JobAvailableMessages
				require.Len(t, available, 1)
				acquired, err := messages.AcquireJobs(ctx, []int64{available[0].RunnerRequestID})
				require.NoError(t, err)
				require.Len(t, acquired, 1)
			}
			assigned := messages.next(t)
			require.Len(t, assigned.JobAssignedMessages, 1)
			require.Equal(t, 1, assigned.Statistics.TotalAssignedJobs)

			jit, err := client.GenerateJitRunnerConfig(ctx, &scaleset.RunnerScaleSetJitRunnerSetting{Name: "r"}, set)
			require.NoError(t, err)
			_, err = s.kube.CoreV1().Pods("default").Create(ctx, runnerPod(jit.EncodedJITConfig), metav1.CreateOptions{})
			require.NoError(t, err)
			started := messages.next(t).JobStartedMessages
			require.Len(t, started, 1)
			require.Equal(t, "r", started[0].RunnerName)
			require.ErrorIs(t, client.RemoveRunner(ctx, int64(jit.Runner.ID)), scaleset.JobStillRunningError)

			s.call(t, s.kube.RESTClient().Delete().AbsPath("/arcsim/v1/jobs", queued.ID.String()), &queued)
			completed := messages.next(t).JobCompletedMessages
			require.Len(t, completed, 1)
			require.Equal(t, "canceled", completed[0].Result)
		})
	}
}

func runnerPod(jitConfig string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: named("r"), Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers: []corev1.Container{{
			Name: "runner", Image: "ghcr.io/actions/actions-runner:latest", Command: []string{"/home/runner/run.sh"},
			Env: []corev1.EnvVar{{Name: "ACTIONS_RUNNER_INPUT_JITCONFIG", Value: jitConfig}},
		}},
	}}
}

func TestAnExpiredQueueTokenIsRefreshed(t *testing.T) {
	t.Parallel()
	s := serve(t, "--bare", "--github", "queueTokenLifetime=3s", quick)
	client := signIn(t, s.github+"/org", "token")
	messages := openQueue(t, client, createScaleSet(t, client))
	first := messages.Session().MessageQueueAccessToken
	time.Sleep(3100 * time.Millisecond)
	s.queue(t, `{"runsOn": "linux"}`)
	require.Len(t, messages.next(t).JobAssignedMessages, 1)
	require.NotEqual(t, first, messages.Session().MessageQueueAccessToken)
}

// The client signs in again when its admin token has less than a minute left.
func TestAnAdminTokenIsKeptUntilItNearlyExpires(t *testing.T) {
	t.Parallel()
	for lifetime, wanted := range map[string]int32{"1h": 1, "50s": 2} {
		var signIns atomic.Int32
		count := scaleset.WithProxy(func(request *http.Request) (*url.URL, error) {
			if strings.HasSuffix(request.URL.Path, "/runner-registration") {
				signIns.Add(1)
			}
			return nil, nil
		})
		client := signIn(t, serve(t, "--bare", "--github", "adminTokenLifetime="+lifetime).github+"/org", "token", count)
		_, err := client.GetRunnerScaleSetByID(t.Context(), createScaleSet(t, client))
		require.NoError(t, err)
		require.Equal(t, wanted, signIns.Load(), lifetime)
	}
}

func TestASecondSessionConflictsUntilTheFirstCloses(t *testing.T) {
	t.Parallel()
	client := signIn(t, serve(t, "--bare", "--github", "pollTimeout=1s").github+"/org", "token")
	set := createScaleSet(t, client)
	first := openQueue(t, client, set)
	_, err := client.MessageSessionClient(t.Context(), set, "rival")
	require.ErrorContains(t, err, "RunnerScaleSetSessionConflictException")
	require.NoError(t, first.Close(t.Context()))

	nothing, err := openQueue(t, client, set).GetMessage(t.Context(), 0, 10)
	require.NoError(t, err)
	require.Nil(t, nothing)
}
