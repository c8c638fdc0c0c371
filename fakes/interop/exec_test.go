package interop

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

// standIn builds the stand-in for ARC's binaries, and gives the flags that name it.
func standIn(t *testing.T, buildFlags ...string) []string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "standin")
	build := append(append([]string{"build", "-o", path}, buildFlags...), "./standin")
	output, err := exec.Command("go", build...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return binaries(path)
}

var clocks = []string{"--exec-clock=virtual", "--exec-clock=real"}

func binaries(path string) []string {
	return []string{"--exec-controller", path, "--exec-listener", path, "--exec-longest-pause", "2s"}
}

// idleController gives the flags for a stand-in that takes any flags and then does nothing.
func idleController(t *testing.T) []string {
	t.Helper()
	return standIn(t, "-ldflags", "-X main.anyFlags=yes")
}

func play(t *testing.T, command, scenario string, flags []string) *process {
	t.Helper()
	return start(t, arcsim(t, append([]string{command, scenario}, flags...)...))
}

// onePod writes a scenario in which the controller's image runs with these arguments and this
// address to try, and is then expected to log a message within some time.
func onePod(t *testing.T, args, outside, message, within string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scenario.yaml")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, `steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: probe, namespace: default}
      spec:
        containers:
          - {name: manager, image: "gha-runner-scale-set-controller:0.14.2", args: [%s], env: [{name: OUTSIDE, value: %q}]}
  - expect: {logs: {message: {$regex: %q}}, within: %s}
`, args, outside, message, within), 0o600))
	return path
}

// commandLinesWith gives those of the machine's processes that have this word.
func commandLinesWith(word string) (lines []string) {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, file := range files {
		if line, _ := os.ReadFile(file); strings.Contains(string(line), word) {
			lines = append(lines, string(line))
		}
	}
	return lines
}

func TestExecRunsProcessesAsContainers(t *testing.T) {
	t.Parallel()
	flags := standIn(t)
	for _, scenario := range []string{"sandbox", "endings"} {
		for _, clock := range clocks {
			run := play(t, "run", "testdata/exec/"+scenario+".yaml", append(flags, clock))
			require.Zero(t, run.wait(), "%s %s", scenario, clock)
		}
	}
}

func TestExecKeepsAProcessEvenFromTheMachinesLoopback(t *testing.T) {
	t.Parallel()
	outside, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer outside.Close()
	scenario := onePod(t, "", outside.Addr().String(), "^outside: .*connection refused", "1m")
	require.Zero(t, play(t, "run", scenario, standIn(t)).wait())
}

func TestExecLeavesNoProcessBehind(t *testing.T) {
	t.Parallel()
	flags := standIn(t)
	for i, clock := range clocks {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			mark := fmt.Sprintf("mark-%d-%d-%d.", os.Getpid(), i, signal)
			// The ticker keeps a run in virtual time from ending before the signal comes.
			run := play(t, "run", onePod(t, "--stubborn, --tick=10ms, "+mark, "", "^never$", "1d"), append(flags, clock))
			eventually(t, "the stand-in's child", func() bool { return len(commandLinesWith("child\x00"+mark)) > 0 })
			require.NotZero(t, run.stop(signal))
			eventually(t, "every process to end", func() bool { return len(commandLinesWith(mark)) == 0 })
		}
	}
}

func TestExecSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	refused := func(p *process, complaint string) {
		t.Helper()
		require.Equal(t, 2, p.wait())
		require.Contains(t, p.said(), complaint)
	}
	const jobs = "testdata/exec/jobs.yaml"
	refused(play(t, "run", jobs, binaries("absent")), "--exec-controller: there is no file absent")
	refused(play(t, "run", jobs, binaries("absent/{version}")), "there is no file absent/0.14.2")
	refused(play(t, "diff", jobs, nil), "needs --exec-controller")

	old := standIn(t, "-ldflags", "-X example.com/arc/build.Version=0.12.1")
	refused(play(t, "run", jobs, old), "built as version 0.12.1, which does not fit the chart's 0.14.2")
	refused(play(t, "run", onePod(t, "--misfit=NA", "", "^never$", "1m"), standIn(t)), "built as version NA")

	refused(play(t, "run", jobs, standIn(t)), "refuses the flags of the built-in chart for 0.14.2")
	refused(play(t, "run", jobs, standIn(t)), "--charts DIR")
	refused(play(t, "run", jobs, append(binaries("/bin/sh"), "--exec-clock=virtual")), "/bin/sh is not a Go program")

	cmd := arcsim(t, append([]string{"run", jobs}, old...)...)
	cmd.Env = []string{"PATH=" + t.TempDir()}
	refused(start(t, cmd), "install bubblewrap")
}

func TestDiffFindsArcsimTheSameAsItself(t *testing.T) {
	t.Parallel()
	diff := play(t, "diff", "testdata/exec/jobs.yaml", binaries(os.Getenv("ARCSIM")))
	require.Zero(t, diff.wait())
	require.Contains(t, diff.said(), "both passed")
	require.Contains(t, diff.said(), "jobs.yaml:7: 1h was shortened to 2s")
	require.Regexp(t, "running in real time, .* is not a Go program", diff.said())
}

func TestDiffShowsWhatAnIdleControllerLeavesUndone(t *testing.T) {
	t.Parallel()
	diff := play(t, "diff", "testdata/exec/jobs.yaml", append(idleController(t), "--limit", "100"))
	require.Equal(t, 1, diff.wait())
	require.Contains(t, diff.said(), "simulated passed, real failed at line 6")
	require.Contains(t, diff.said(), "EphemeralRunnerSet arc-runners/linux-*: simulated 1, real 0")
	require.Contains(t, diff.said(), "jitConfig: simulated 2, real 0")
}

func TestServeRunsBinariesThroughAScript(t *testing.T) {
	t.Parallel()
	script := filepath.Join(t.TempDir(), "controller")
	content := fmt.Sprintf("#!/bin/sh\necho from the script\nexec '%s' controller \"$@\"\n", os.Getenv("ARCSIM"))
	require.NoError(t, os.WriteFile(script, []byte(content), 0o700))
	s := serve(t, "testdata/exec/jobs.yaml", "--exec-controller", script, "--exec-longest-pause", "2s")
	s.awaitJob(t, s.queue(t, `{"runsOn": "linux", "duration": "1s"}`), "completed")
	require.Contains(t, s.shell(t).run("kubectl -n arc-systems logs deploy/arc-gha-rs-controller"), "from the script")
}
