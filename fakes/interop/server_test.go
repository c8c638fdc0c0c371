package interop

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

const (
	patience = 2 * time.Minute
	glance   = 20 * time.Millisecond

	// A scenario that only shortens the world's delays.
	quick = "testdata/quick.yaml"
)

// A process is a child that is stopped, at the latest, when its test ends.
type process struct {
	cmd    *exec.Cmd
	output string
	exited chan struct{}
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{cmd: cmd, output: filepath.Join(t.TempDir(), "output"), exited: make(chan struct{})}
	output, err := os.Create(p.output)
	require.NoError(t, err)
	defer output.Close()
	cmd.Stdout, cmd.Stderr = output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	require.NoError(t, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.stop(syscall.SIGKILL)
		if t.Failed() {
			t.Logf("%s said:\n%s", cmd, p.said())
		}
	})
	return p
}

// stop gives the exit code, which is -1 if the signal was not caught or was ignored.
func (p *process) stop(signal os.Signal) int {
	_ = p.cmd.Process.Signal(signal)
	return p.wait()
}

func (p *process) wait() int {
	select {
	case <-p.exited:
	case <-time.After(patience):
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) said() string {
	text, _ := os.ReadFile(p.output)
	return string(text)
}

func (p *process) awaitOutput(t *testing.T, text string) {
	t.Helper()
	eventually(t, "the output "+text, func() bool { return strings.Contains(p.said(), text) })
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(glance) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}

func arcsim(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	binary := os.Getenv("ARCSIM")
	require.NotEmpty(t, binary, "set ARCSIM to the path of the arcsim binary")
	return exec.Command(binary, args...)
}

// A server is one test's own `arcsim serve`.
type server struct {
	*process
	kubeconfig string
	config     *rest.Config
	kube       *kubernetes.Clientset
	github     string
}

func serve(t *testing.T, args ...string) *server {
	t.Helper()
	s := &server{kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	s.process = start(t, arcsim(t, append([]string{"serve", "--kubeconfig", s.kubeconfig}, args...)...))
	t.Cleanup(func() { require.Zero(t, s.stop(syscall.SIGTERM), "exit code of arcsim serve") })
	eventually(t, "the kubeconfig", func() bool {
		select {
		case <-s.exited:
			require.FailNow(t, "arcsim serve ended early")
		default:
		}
		_, err := os.Stat(s.kubeconfig)
		return err == nil
	})

	var err error
	s.config, err = clientcmd.BuildConfigFromFlags("", s.kubeconfig)
	require.NoError(t, err)
	s.config.QPS = -1
	s.kube = kubernetes.NewForConfigOrDie(s.config)
	var about struct{ GitHub string }
	s.call(t, s.kube.RESTClient().Get().AbsPath("/arcsim/v1"), &about)
	s.github = about.GitHub
	return s
}

func (s *server) call(t *testing.T, request *rest.Request, reply any) {
	t.Helper()
	body, err := request.DoRaw(t.Context())
	require.NoError(t, err, "%s", body)
	require.NoError(t, json.Unmarshal(body, reply))
}

type job struct {
	ID                    json.Number
	State, Result, Runner string
}

func (s *server) queue(t *testing.T, spec string) job {
	t.Helper()
	var queued struct{ Jobs []job }
	s.call(t, s.kube.RESTClient().Post().AbsPath("/arcsim/v1/jobs").Body([]byte(spec)), &queued)
	return queued.Jobs[0]
}

func (s *server) awaitJob(t *testing.T, j job, state string) job {
	t.Helper()
	eventually(t, "a job that is "+state, func() bool {
		s.call(t, s.kube.RESTClient().Get().AbsPath("/arcsim/v1/jobs", j.ID.String()), &j)
		return j.State == state
	})
	return j
}
