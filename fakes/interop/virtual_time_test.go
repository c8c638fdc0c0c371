package interop

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// Upstream builds without cgo, and a plain `go build` with it, which waits in other system calls.
func TestVirtualTimeFiresEveryTimerOnTime(t *testing.T) {
	t.Parallel()
	static := filepath.Join(t.TempDir(), "static")
	build := exec.Command("go", "build", "-o", static, "./standin")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	require.NoError(t, build.Run())
	for _, flags := range [][]string{binaries(static), standIn(t)} {
		run := play(t, "run", "testdata/exec/clock.yaml", flags)
		require.Zero(t, run.wait())
		require.NotContains(t, run.said(), "shortened")
	}
}

func TestVirtualTimeEndsARunThatCannotGoOn(t *testing.T) {
	t.Parallel()
	flags := standIn(t)
	spins := play(t, "run", onePod(t, "--spin-after=1m", "", "^never$", "1h"), flags)
	blocks := play(t, "run", onePod(t, "--block-after=1m", "", "^never$", "1h"), flags)
	require.Equal(t, 1, blocks.wait())
	require.Contains(t, blocks.said(), "pod probe keeps virtual time from passing: it is blocked in system call 34")
	require.Equal(t, 1, spins.wait())
	require.Contains(t, spins.said(), "pod probe keeps virtual time from passing: it is spinning")
}

// controller-runtime does this when it is stopped while its caches fill.
func TestVirtualTimePassesUnderALoopThatWaitsForATimer(t *testing.T) {
	t.Parallel()
	run := play(t, "run", onePod(t, "--busy-wait=50ms", "", "^waited$", "1m"), standIn(t))
	require.Zero(t, run.wait())
	require.Contains(t, run.said(), "pod probe kept computing")
}

func TestResultsSayWhichBinariesRan(t *testing.T) {
	t.Parallel()
	flags := standIn(t)
	content, err := os.ReadFile(flags[1])
	require.NoError(t, err)
	sum := fmt.Sprintf("%x", sha256.Sum256(content))
	results := filepath.Join(t.TempDir(), "results.json")
	run := play(t, "run", onePod(t, "", "", "^ready$", "1h"), append(flags, "--json", results))
	require.Zero(t, run.wait())
	require.Contains(t, run.said(), "real ARC 0.14.2")
	require.Contains(t, run.said(), sum[:12])
	written, err := os.ReadFile(results)
	require.NoError(t, err)
	require.Contains(t, string(written), sum)
}

func TestDiffComparesTwoBuilds(t *testing.T) {
	t.Parallel()
	idle := idleController(t)
	same := play(t, "diff", "testdata/exec/jobs.yaml", append(idle, "--base-controller", idle[1]))
	require.Zero(t, same.wait())
	require.Contains(t, same.said(), "both failed")

	scenario := onePod(t, "--exit=3", "", "^ready$", "1m")
	changed := play(t, "diff", scenario, append(standIn(t), "--base-controller", idle[1]))
	require.Equal(t, 1, changed.wait())
	require.Contains(t, changed.said(), "the scenario: base passed, new failed at line 9")
}

func TestDiffHoldsTheModelToARecord(t *testing.T) {
	t.Parallel()
	const jobs = "testdata/exec/jobs.yaml"
	record := filepath.Join(t.TempDir(), "record.jsonl")
	require.Equal(t, 1, play(t, "diff", jobs, append(idleController(t), "--record", record)).wait())
	against := play(t, "diff", jobs, []string{"--against", record})
	require.Equal(t, 1, against.wait())
	require.Contains(t, against.said(), "simulated passed, recorded failed at line 6")
}
