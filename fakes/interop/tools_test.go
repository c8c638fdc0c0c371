package interop

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A shell runs kubectl and helm against one server, with a home folder of its own.
type shell struct {
	t   *testing.T
	env []string
}

func (s *server) shell(t *testing.T) shell {
	return shell{t, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "KUBECONFIG=" + s.kubeconfig}}
}

// start splits `line` at spaces, and gives the command `input` to read.
func (s shell) start(line string, input ...string) *process {
	words := strings.Fields(line)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Env = s.env
	cmd.Stdin = strings.NewReader(strings.Join(input, "\n"))
	return start(s.t, cmd)
}

func (s shell) run(line string, input ...string) string {
	s.t.Helper()
	p := s.start(line, input...)
	require.Zero(s.t, p.wait(), line)
	return strings.TrimSpace(p.said())
}

func (s shell) fails(line string, input ...string) string {
	s.t.Helper()
	p := s.start(line, input...)
	require.Equal(s.t, 1, p.wait(), line)
	return strings.TrimSpace(p.said())
}

// web is testdata/web.yaml, with each pair of words replaced.
func web(t *testing.T, replacements ...string) string {
	text, err := os.ReadFile("testdata/web.yaml")
	require.NoError(t, err)
	return strings.NewReplacer(replacements...).Replace(string(text))
}

func TestKubectlApply(t *testing.T) {
	t.Parallel()
	sh := serve(t, "--bare").shell(t)
	require.Equal(t, "deployment.apps/web created", sh.run("kubectl apply -f -", web(t)))
	require.Equal(t, "deployment.apps/web unchanged", sh.run("kubectl apply -f -", web(t)))
	require.Equal(t, "deployment.apps/web configured", sh.run("kubectl apply -f -", web(t, "COLOUR", "SHADE")))
	require.Equal(t, "SHADE", sh.run("kubectl get deploy web -o jsonpath={..env[*].name}"))
	require.Contains(t, sh.fails("kubectl apply -f -", web(t, "replicas", "replica")), `unknown field "spec.replica"`)

	require.Equal(t, "deployment.apps/web serverside-applied", sh.run("kubectl apply --server-side -f -", web(t)))
	rival := "kubectl apply --server-side --field-manager rival -f -"
	require.Contains(t, sh.fails(rival, web(t, "red", "blue")), `conflict with "kubectl"`)
	sh.run(rival+" --force-conflicts", web(t, "red", "blue"))
	require.Contains(t, sh.run("kubectl get deploy web -o yaml"), "value: blue")
}

func TestKubectlOnAWorkload(t *testing.T) {
	t.Parallel()
	sh := serve(t, quick).shell(t)
	sh.run("kubectl apply -f testdata/web.yaml")
	sh.run("kubectl wait --for condition=Available deploy/web")
	require.Regexp(t, `NAME +READY +STATUS +RESTARTS +AGE\nweb-\S+ +1/1 +Running +0 `, sh.run("kubectl get pods"))
	require.Contains(t, sh.run("kubectl describe deploy web"), "2 desired | 2 updated | 2 total | 2 available")
	require.Regexp(t, `COLOUR: +red`, sh.run("kubectl describe pods"))
	require.Contains(t, sh.run("kubectl describe nodes"), "web-")

	watcher := sh.start("kubectl get deploy -w")
	watcher.awaitOutput(t, "2/2")
	sh.run(`kubectl patch deploy web -p {"spec":{"replicas":3}}`)
	watcher.awaitOutput(t, "3/3")
	sh.run(`kubectl patch deploy web --type merge -p {"spec":{"replicas":4}}`)
	sh.run(`kubectl patch deploy web --type json -p [{"op":"test","path":"/spec/replicas","value":4}]`)
	sh.run("kubectl scale deploy web --replicas 1")

	sh.run("kubectl rollout restart deploy/web")
	require.Contains(t, sh.run("kubectl rollout status deploy/web"), "successfully rolled out")
	require.Len(t, strings.Fields(sh.run("kubectl get replicasets -o name")), 2)
	sh.run("kubectl delete deploy web --cascade=foreground")
	require.Equal(t, "No resources found in default namespace.", sh.run("kubectl get all --field-selector metadata.name!=kubernetes"))
}

func TestKubectlOnSecretsAndPermissions(t *testing.T) {
	t.Parallel()
	sh := serve(t, "--bare").shell(t)
	sh.run("kubectl create namespace team")
	sh.run("kubectl -n team create secret generic s --from-literal k=v")
	require.Equal(t, "dg==", sh.run("kubectl -n team get secret s -o jsonpath={.data.k}"))
	require.Equal(t, "yes", sh.run("kubectl auth can-i delete pods"))
	require.Equal(t, "no", sh.fails("kubectl -n team auth can-i get secrets --as jo"))
	sh.run("kubectl -n team create role reader --verb get --resource secrets")
	sh.run("kubectl -n team create rolebinding reader --role reader --user jo")
	require.Equal(t, "yes", sh.run("kubectl -n team auth can-i get secrets --as jo"))
	require.Regexp(t, `secrets .*\[get\]`, sh.run("kubectl -n team auth can-i --list --as jo"))
	sh.run("kubectl delete namespace team")
	require.Contains(t, sh.fails("kubectl -n team get secret s"), "NotFound")
}

func TestKubectlInspectsAPlayedScenarioThatRunsOn(t *testing.T) {
	t.Parallel()
	s := serve(t, "testdata/arc.yaml")
	sh := s.shell(t)
	require.Contains(t, s.said(), "ARC with one scale set that has run a job")
	require.Regexp(t, `MINIMUM RUNNERS.*\nlinux `, sh.run("kubectl -n arc-runners get autoscalingrunnersets"))
	require.Contains(t, sh.run("kubectl get --raw /arcsim/v1/jobs/1"), `"result":"succeeded"`)
	require.NotEmpty(t, sh.run("kubectl -n arc-systems logs deploy/arc-gha-rs-controller"))

	follower := sh.start("kubectl -n arc-systems logs -f --tail 1 -l app.kubernetes.io/component=runner-scale-set-listener")
	follower.awaitOutput(t, "\n")
	require.Contains(t, sh.run("kubectl create --raw /arcsim/v1/jobs -f -", `{"runsOn": "linux", "duration": "1h"}`), `"id":2`)
	running := s.awaitJob(t, job{ID: "2"}, "running")
	follower.awaitOutput(t, running.Runner)
	sh.run("kubectl delete --raw /arcsim/v1/jobs/2")
	require.Equal(t, "canceled", s.awaitJob(t, running, "completed").Result)
	require.Contains(t, sh.fails("kubectl delete --raw /arcsim/v1/jobs/2"), "already ended")
}

func TestHelmInstallsUpgradesAndUninstalls(t *testing.T) {
	t.Parallel()
	sh := serve(t, quick).shell(t)
	sh.run("helm install demo testdata/chart -n demo --create-namespace --wait")
	require.Regexp(t, `NAME +SIZE\ndemo +1`, sh.run("kubectl -n demo get widgets"))

	sh.run("helm upgrade demo testdata/chart -n demo --wait --set replicas=2,greeting=bye,widget=false")
	require.Equal(t, "bye", sh.run("kubectl -n demo get configmap demo -o jsonpath={.data.greeting}"))
	require.Equal(t, "2", sh.run("kubectl -n demo get deploy demo -o jsonpath={.status.readyReplicas}"))
	require.Empty(t, sh.run("kubectl -n demo get widgets -o name"))
	require.Regexp(t, `1\s.*superseded.*\n2\s.*deployed`, sh.run("helm history demo -n demo"))

	sh.run("helm uninstall demo -n demo --wait")
	require.Empty(t, sh.run("kubectl -n demo get deployments,secrets -o name"))
}
