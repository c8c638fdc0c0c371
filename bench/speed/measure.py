#!/usr/bin/env python3
"""Prints the table of costs in docs/performance.md, for one or more builds of arcsim.

Each figure is the median of several rounds, and in each round every build plays every scenario
once, so that a machine whose speed drifts treats all alike. The scenarios are played in format 1,
which every release reads.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
CONTROLLER = "install: {chart: controller}"


@dataclass(frozen=True)
class Usage:
    seconds: float
    mebibytes: float


# Plays the text of a scenario.
Play = Callable[[str], Usage]


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    shown_as: str
    take: Callable[[Play], float]
    # It takes minutes, so it is taken once, and only if it is named.
    slow: bool = False


def shipped(name: str) -> str:
    return (FOLDER / f"{name}.yaml").read_text().replace("format: 2\n", "")


def scenario(steps: list[str]) -> str:
    return "steps:\n" + "".join(f"  - {step}\n" for step in steps)


def expects_on_requests(count: int) -> str:
    """Each job is followed by a check on all the requests so far."""
    steps = [CONTROLLER, "install: {chart: scale-set, name: linux}"]
    for job in range(1, count + 1):
        requests = "requests: {verb: create, resource: ephemeralrunners}"
        steps.append("jobs: {runsOn: linux, duration: 10s}")
        steps.append(f"expect: {{{requests}, count: {{$gte: {job}}}, within: 10m}}")
        steps.append("wait: 1m")
    return scenario([*steps, "expect: {scaleSets: {session: true}, within: 10m}"])


def scale_sets(count: int) -> str:
    """Each scale set is installed, and runs one job."""
    steps = [f"install: {{chart: scale-set, name: set{number}}}" for number in range(count)]
    steps += [f"jobs: {{runsOn: set{number}}}" for number in range(count)]
    steps.append(f"expect: {{jobs: {{result: succeeded}}, count: {count}, within: 2h}}")
    return scenario([CONTROLLER, *steps])


def replicas(count: int) -> str:
    """A Deployment goes from nothing to this many running pods."""
    labels = "{app: web}"
    pod = f"{{metadata: {{labels: {labels}}}, spec: {{containers: [{{name: web, image: web}}]}}}}"
    spec = f"{{replicas: {count}, selector: {{matchLabels: {labels}}}, template: {pod}}}"
    metadata = "{name: web, namespace: default}"
    running = "{kind: Pod, status: {phase: Running}}"
    return scenario(
        [
            f"apply: {{apiVersion: apps/v1, kind: Deployment, metadata: {metadata}, spec: {spec}}}",
            f"expect: {{objects: {running}, count: {count}, within: 1h}}",
        ]
    )


def cost_of_always(text: str) -> Callable[[Play], float]:
    without = re.sub(r"  - always: .*\n", "", text)
    return lambda play: play(text).seconds / play(without).seconds


def growth(make: Callable[[int], str], few: int) -> Callable[[Play], float]:
    """The cost of each of ten times as many, against that of each of a few, less starting."""

    def take(play: Play) -> float:
        # Ten runs of the few do as much work as one of the many, and so are measured as well.
        start = statistics.mean(play(make(0)).seconds for _ in range(10))
        small = statistics.mean(play(make(few)).seconds for _ in range(10))
        return (play(make(10 * few)).seconds - start) / 10 / (small - start)

    return take


MEASURES = [
    Measure(
        "job",
        "CPU for a job, in `3000-jobs`",
        "{:.2f} ms",
        lambda play: play(shipped("3000-jobs")).seconds / 3,
    ),
    Measure(
        "memory",
        "Peak memory for 100,000 jobs on 5,000 runners",
        "{:.0f} MiB",
        lambda play: play(shipped("100000-long-jobs")).mebibytes,
        slow=True,
    ),
    Measure(
        "metrics",
        "An `always` on metrics, against the same run without",
        "{:.2f}x",
        cost_of_always(shipped("always-on-metrics")),
    ),
    Measure(
        "findings",
        "An `always` on findings in a burst of 3,000, against the same run without",
        "{:.2f}x",
        cost_of_always(shipped("always-on-findings")),
    ),
    Measure(
        "expects",
        "Each `expect` on requests and its job, 1,000 against 100",
        "{:.2f}x",
        growth(expects_on_requests, 100),
    ),
    Measure("scale-sets", "Each scale set, 300 against 30", "{:.2f}x", growth(scale_sets, 30)),
    Measure(
        "replicas",
        "Each replica of a Deployment, 1,000 against 100",
        "{:.2f}x",
        growth(replicas, 100),
    ),
]


def player(binary: str, folder: Path) -> Play:
    def play(text: str) -> Usage:
        path = folder / "scenario.yaml"
        path.write_text(text)
        with subprocess.Popen([binary, "run", path], stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{binary} did not pass a benchmark's scenario:\n{output}")
        return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    return play


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binaries", nargs="+", metavar="ARCSIM")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument(
        "--only",
        action="append",
        choices=[measure.name for measure in MEASURES],
        help="repeatable; by default, all but memory",
    )
    flags = parser.parse_args()
    if flags.rounds < 1:
        parser.error("--rounds must be 1 or more")
    for binary in flags.binaries:
        if not os.access(binary, os.X_OK):
            parser.error(f"{binary} is not a program")

    print(f"| measure | {' | '.join(flags.binaries)} |")
    print("| --- " * (1 + len(flags.binaries)) + "|", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        players = [player(os.path.abspath(binary), Path(folder)) for binary in flags.binaries]
        for measure in MEASURES:
            if measure.name not in flags.only if flags.only else measure.slow:
                continue
            count = 1 if measure.slow else flags.rounds
            rounds = [[measure.take(play) for play in players] for _ in range(count)]
            medians = [statistics.median(figures) for figures in zip(*rounds, strict=True)]
            cells = " | ".join(measure.shown_as.format(median) for median in medians)
            print(f"| {measure.title} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
