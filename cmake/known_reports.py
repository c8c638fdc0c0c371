#!/usr/bin/env python3
"""Writes the table of docs/known-reports.md from the scenarios that are tagged with a symptom.

The releases affected are measured: each scenario is cut short after its symptom and cause, and
that is played on every release. The page's own text, above the table, is left as it is.
"""

import argparse
import difflib
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

import yaml

PAGE = Path("docs/known-reports.md")
MARKER = "<!-- `./dev reports` writes all that follows. -->\n"
# What the tag `symptom:NAME` may name, in the order of the table.
SYMPTOMS = {
    "install-refused": "The install is refused",
    "no-effect": "A value has no effect",
    "no-listener": "There is no working listener",
    "listener-restarts": "The listener keeps restarting",
    "no-runner": "Jobs wait, and no runner is made",
    "stuck-runner": "Jobs wait behind a stuck runner",
    "job-fails": "Jobs fail outside their own steps",
    "slow": "Scaling is slow",
    "left-behind": "Something is not deleted",
    "metrics": "Metrics are wrong",
    "noise": "The log has a harmless error",
}
ISSUE = re.compile(r"https://github\.com/actions/([\w-]+)/issues/(\d+)")

Step = dict[str, Any]


class Verdict(IntEnum):
    UNAFFECTED = 0
    UNCLEAR = 1
    AFFECTED = 2


class BadScenarioError(Exception):
    pass


def listed(value: object) -> list[Any]:
    """Reads a key that takes one item or a list of them."""
    return value if isinstance(value, list) else [] if value is None else [value]


def is_named(step: Step, *beginnings: str) -> bool:
    return str(step.get("name", "")).startswith(beginnings)


@dataclass
class Scenario:
    path: Path
    keys: dict[str, Any]

    @property
    def issues(self) -> list[re.Match[str]]:
        return [match for link in self.keys.get("links", []) if (match := ISSUE.fullmatch(link))]

    @property
    def symptom(self) -> str | None:
        tags = [tag for tag in self.keys.get("tags", []) if tag.startswith("symptom:")]
        return tags[0].removeprefix("symptom:") if tags else None

    @property
    def is_guard(self) -> bool:
        return "guard" in self.keys["tags"]

    @property
    def steps(self) -> list[Step]:
        """Gives the steps up to the last one that shows the symptom or its cause."""
        steps: list[Step] = self.keys["steps"]
        ends = [i for i, step in enumerate(steps) if is_named(step, "The symptom", "The cause")]
        return steps[: ends[-1] + 1] if ends else []

    @property
    def variants(self) -> list[str]:
        """Gives the variants that show the symptom, where "" stands for a scenario with none."""
        every = list(self.keys.get("variants", [""]))
        symptoms = [step for step in self.steps if is_named(step, "The symptom")]
        return [v for v in every if any(v in listed(s.get("only", every)) for s in symptoms)]

    def steps_of(self, variant: str) -> list[Step]:
        return [step for step in self.steps if variant in listed(step.get("only", variant))]

    def upgrade_path(self, variant: str) -> list[str]:
        """Gives the releases that the variant goes through, if its steps name any."""
        steps = self.steps_of(variant)
        installed = [s["install"]["version"] for s in steps if "version" in s.get("install", {})]
        upgraded = [s["upgrade"]["version"] for s in steps if "version" in s.get("upgrade", {})]
        if not upgraded:
            return []
        first = installed or listed((self.keys | self.settings_of(variant)).get("arc"))
        return list(dict.fromkeys(first + upgraded))

    def settings_of(self, variant: str) -> dict[str, Any]:
        settings: dict[str, Any] = self.keys.get("variants", {}).get(variant, {})
        return settings

    def cut_short(self, variant: str, releases: list[str]) -> dict[str, Any]:
        """Gives a scenario that plays the variant up to its cause, with a variant per release."""
        settings = self.settings_of(variant)
        _, plus, suffix = (self.keys | settings).get("arc", "").partition("+")
        steps = [{k: v for k, v in step.items() if k != "only"} for step in self.steps_of(variant)]
        variants = {release: settings | {"arc": release + plus + suffix} for release in releases}
        return self.keys | {"variants": variants, "steps": steps}

    def named_causes(self) -> list[str]:
        """Gives the codes by which the scenario expects arcsim to explain the symptom."""
        causes: list[str] = []
        findings: list[str] = []
        for step in self.steps:
            if "error" in step and is_named(step, "The symptom"):
                return ["the refusal"]
            expected = step.get("expect", {})
            if "findings" in expected and expected.get("count") != 0:
                causes += listed(expected["findings"].get("causes"))[-1:]
                finding = expected["findings"].get("id")
                findings += finding["$in"][:1] if isinstance(finding, dict) else listed(finding)
        return [f"`{code}`" for code in dict.fromkeys(causes or findings)]


def load(root: Path) -> Iterator[Scenario]:
    for file in sorted((root / "scenarios").rglob("*.yaml")):
        text = file.read_text()
        if not ISSUE.search(text):
            continue
        scenario = Scenario(file.relative_to(root), yaml.safe_load(text))
        if scenario.symptom is None and file.parent.name != "library":
            continue
        if scenario.symptom not in SYMPTOMS:
            tags = ", ".join(f"symptom:{name}" for name in SYMPTOMS)
            raise BadScenarioError(f"{scenario.path}: it needs one of the tags {tags}")
        if not scenario.variants and not scenario.is_guard:
            raise BadScenarioError(f"{scenario.path}: it needs a step named `The symptom`")
        yield scenario


def play(arcsim: Path, scenarios: list[dict[str, Any]], *flags: str) -> list[dict[str, Any]]:
    """Gives the results, each with the position of its scenario in the list as `index`."""
    with tempfile.TemporaryDirectory() as folder:
        for index, scenario in enumerate(scenarios):
            Path(folder, f"{index}.yaml").write_text(yaml.safe_dump(scenario, sort_keys=False))
        report = Path(folder, "results.json")
        command = [str(arcsim), "run", folder, "--json", str(report), *flags]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        # A scenario may fail, or be refused, on a release that does not have its bug.
        if run.returncode not in (0, 1, 2) or not report.exists():
            raise BadScenarioError(f"arcsim run went wrong:\n{run.stdout}{run.stderr}")
        results = json.loads(report.read_text())["scenarios"]
    return [result | {"index": int(Path(result["file"]).stem)} for result in results]


def judge(result: dict[str, Any]) -> Verdict:
    if result["status"] == "passed":
        return Verdict.AFFECTED
    # Only a run that got as far as the symptom, with all its values read, shows that it is absent.
    at_symptom = any(f.get("step", "").startswith("The symptom") for f in result["failures"])
    ignores_value = any(finding["id"] == "ignored-value" for finding in result["findings"])
    return Verdict.UNAFFECTED if at_symptom and not ignores_value else Verdict.UNCLEAR


def measure(arcsim: Path, scenarios: list[Scenario]) -> dict[Path, dict[str, Verdict]]:
    """Gives, for each scenario and each release in order, the worst verdict of its variants."""
    trivial = {"name": "Releases", "steps": [{"expect": {"objects": {"kind": "Node"}}}]}
    releases = [result["arc"] for result in play(arcsim, [trivial], "--arc", "all")]
    cases = [(scenario, variant) for scenario in scenarios for variant in scenario.variants]
    copies = [scenario.cut_short(variant, releases) for scenario, variant in cases]
    measured = {s.path: dict.fromkeys(releases, Verdict.UNAFFECTED) for s in scenarios}
    for result in play(arcsim, copies, "--parallel", str(os.cpu_count() or 1)):
        verdicts = measured[cases[result["index"]][0].path]
        verdicts[result["variant"]] = max(verdicts[result["variant"]], judge(result))
    return measured


def show_ranges(verdicts: dict[str, Verdict], wanted: Verdict) -> str:
    runs = [list(run) for key, run in itertools.groupby(verdicts, verdicts.get) if key == wanted]
    if runs == [list(verdicts)]:
        return "all"
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs)


def show_releases(scenario: Scenario, measured: dict[Path, dict[str, Verdict]]) -> str:
    if scenario.is_guard:
        return "before 0.9.0"
    if scenario.path not in measured:
        return ", ".join(" → ".join(scenario.upgrade_path(v)) for v in scenario.variants)
    affected = show_ranges(measured[scenario.path], Verdict.AFFECTED)
    unclear = show_ranges(measured[scenario.path], Verdict.UNCLEAR)
    if not affected:
        raise BadScenarioError(f"{scenario.path}: no release shows its symptom and cause")
    return f"{affected} (unclear: {unclear})" if unclear else affected


def show_issue(issue: re.Match[str]) -> str:
    repository = "" if issue[1] == "actions-runner-controller" else issue[1]
    return f"[{repository}#{issue[2]}]({issue[0]})"


def write_table(arcsim: Path, scenarios: list[Scenario]) -> Iterator[str]:
    measured = measure(
        arcsim,
        [s for s in scenarios if not s.is_guard and not any(map(s.upgrade_path, s.variants))],
    )
    reports = {issue[0] for s in scenarios for issue in s.issues}
    explained = {issue[0] for s in scenarios if s.named_causes() for issue in s.issues}
    yield ""
    yield f"There are {len(reports)} reports. A finding or a refusal explains {len(explained)}."
    yield ""
    yield "| symptom | scenario | reports | releases | explained by |"
    yield "| --- | --- | --- | --- | --- |"
    for symptom, heading in SYMPTOMS.items():
        group = sorted((s for s in scenarios if s.symptom == symptom), key=lambda s: s.path.name)
        for scenario in group:
            cells = [
                f"**{heading}**" if scenario is group[0] else "",
                f"[{scenario.keys['name']}](../{scenario.path})",
                ", ".join(map(show_issue, scenario.issues)),
                show_releases(scenario, measured),
                ", ".join(scenario.named_causes()),
            ]
            yield f"| {' | '.join(cells)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder that holds scenarios and docs")
    parser.add_argument("arcsim", type=Path, help="the program")
    parser.add_argument("--check", action="store_true", help="only fail if the page would change")
    args = parser.parse_args()
    page = args.root / PAGE
    old = page.read_text()
    try:
        table = "".join(f"{line}\n" for line in write_table(args.arcsim, list(load(args.root))))
    except BadScenarioError as error:
        print(error, file=sys.stderr)
        return 2
    new = old.partition(MARKER)[0] + MARKER + table
    if not args.check:
        page.write_text(new)
    elif new != old:
        sys.stdout.writelines(difflib.unified_diff(old.splitlines(True), new.splitlines(True), n=0))
        print(f"{PAGE} is out of date: run `./dev reports`")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
