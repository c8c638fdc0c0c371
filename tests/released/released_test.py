#!/usr/bin/env python3
"""Holds today's program to the samples of each release. CTest sets ARCSIM and ARCSIM_BUILD."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from samples import Json, facts, write_samples

RELEASES = sorted(folder.parent for folder in Path(__file__).resolve().parent.glob("*/outputs"))


def json_breaks(released: Json, today: Json) -> list[str]:
    """Gives the released facts that no longer hold, and any new type of a released field."""
    old, new = facts(released), facts(today)
    fields = {fact.rpartition(" is ")[0] for fact in old} - {""}
    retyped = [fact for fact in new - old if fact.rpartition(" is ")[0] in fields]
    return sorted([f"lost: {fact}" for fact in old - new] + [f"new: {fact}" for fact in retyped])


def breaks(released: Path, today: Path) -> list[str]:
    old, new = released.read_text(), today.read_text()
    if released.suffix == ".txt":
        return [f"lost: {line}" for line in old.splitlines() if line not in new.splitlines()]
    if released.suffix == ".jsonl":
        return json_breaks(*([json.loads(line) for line in t.splitlines()] for t in (old, new)))
    return json_breaks(*(with_results_apart(json.loads(text)) for text in (old, new)))


def with_results_apart(report: Json) -> Json:
    """Gives each scenario's result a path of its own, so that each verdict is held by itself."""
    return report | {f"scenarios[{i}]": each for i, each in enumerate(report.get("scenarios", []))}


class ReleasedTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.assertTrue(RELEASES)
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_released_inputs_give_all_that_they_gave(self) -> None:
        for release in RELEASES:
            today = self.scratch / release.name
            write_samples(Path(os.environ["ARCSIM"]).resolve(), release / "inputs", today)
            for sample in sorted((release / "outputs").iterdir()):
                with self.subTest(f"{release.name}/outputs/{sample.name}"):
                    self.assertEqual(breaks(sample, today / sample.name), [])

    def test_the_released_headers_are_installed_with_all_that_they_include(self) -> None:
        install = ["cmake", "--install", os.environ["ARCSIM_BUILD"], "--component", "headers"]
        subprocess.run([*install, "--prefix", self.scratch], check=True, stdout=subprocess.DEVNULL)
        folder = self.scratch / "include/arcsim"
        needed = {h for release in RELEASES for h in (release / "headers.txt").read_text().split()}
        for header in folder.rglob("*.h"):
            needed.update(re.findall(r'^#include "(.*)"', header.read_text(), re.M))
        self.assertEqual(sorted(h for h in needed if not (folder / h).is_file()), [])


class ComparisonTest(unittest.TestCase):
    RESULT = {"status": "passed", "digest": "ab", "p50": 1.5}

    def test_added_fields_and_other_timings_are_no_break(self) -> None:
        today = {"status": "passed", "digest": "cd", "p50": 2.0, "causes": []}
        self.assertEqual(json_breaks([self.RESULT], [today]), [])

    def test_a_lost_field_another_type_and_another_verdict_are_breaks(self) -> None:
        for today, expected in [
            ([{"status": "passed", "p50": 1.5}], "lost: [].digest is str"),
            ([self.RESULT, self.RESULT | {"p50": None}], "new: [].p50 is NoneType"),
            ([self.RESULT | {"status": "failed"}], 'lost: [].status = "passed"'),
        ]:
            self.assertEqual(json_breaks([self.RESULT], today), [expected])


if __name__ == "__main__":
    unittest.main()
