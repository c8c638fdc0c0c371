#!/usr/bin/env python3
"""Runs check_includes.py on a small CMake project, with one mistake at a time."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
USES = {
    "core/base": "",
    "core/kube": "core_base",
    "fakes/github": "core_base",
    "controller/github": "core_kube",
    "sim/world": "controller_github fakes_github",
    "sim/faults": "sim_world",
    "sim/commands/common": "sim_faults",
    "sim/commands/run": "sim_commands_common",
    "sim/commands/serve": "sim_commands_common",
}


def check(includes: dict[str, str], more_uses: dict[str, str] | None = None) -> list[str]:
    """Gives the problems found once these files include these headers, and targets use more."""
    files = {"CMakeLists.txt": "cmake_minimum_required(VERSION 3.25)\nproject(sample NONE)\n"}
    for folder, uses in USES.items():
        name = folder.replace("/", "_")
        files["CMakeLists.txt"] += f"add_subdirectory({folder})\n"
        files |= {f"{folder}/{file}": "" for file in ("a.h", "a_test.cc", "testing.h")}
        files[f"{folder}/a.cc"] = f'#include "{folder}/a.h"\n'
        # Custom targets take sources and properties as libraries do, and need no compiler.
        files[f"{folder}/CMakeLists.txt"] = "".join(
            f"add_custom_target({target} SOURCES {source})\n"
            f"set_property(TARGET {target} PROPERTY LINK_LIBRARIES "
            f"{linked} {(more_uses or {}).get(target, '')})\n"
            for target, source, linked in [
                (name, "a.cc", uses),
                (f"{name}_test", "a_test.cc", name),
            ]
        )
    files["CMakeLists.txt"] += f'include("{HERE}/list_targets.cmake")\n'
    for file, header in includes.items():
        files[file] += f'#include "{header}"\n'

    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        for file, text in files.items():
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_text(text)
        build = root / "build"
        configure = ["cmake", "-G", "Ninja", "-S", str(root), "-B", str(build)]
        subprocess.run(configure, check=True, stdout=subprocess.DEVNULL)
        command = [sys.executable, str(HERE / "check_includes.py"), str(root), str(build)]
        ran = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    assert ran.returncode == (1 if ran.stdout else 0)
    return ran.stdout.splitlines()


class CheckIncludesTest(unittest.TestCase):
    def assert_one(self, problems: list[str], pattern: str) -> None:
        self.assertEqual(len(problems), 1, problems)
        self.assertRegex(problems[0], pattern)

    def test_direct_and_indirect_uses_pass(self) -> None:
        includes = {"sim/faults/a.h": "sim/world/a.h", "sim/commands/run/a.cc": "core/base/a.h"}
        self.assertEqual(check(includes), [])

    def test_an_undeclared_include_fails_in_a_source_a_header_and_a_test(self) -> None:
        for place in ("a.cc:2", "a.h:1", "a_test.cc:1"):
            problems = check({"fakes/github/" + place.split(":")[0]: "core/kube/a.h"})
            self.assert_one(problems, f"^fakes/github/{place}: .* declare that it uses core_kube$")

    def test_a_relative_path_is_no_way_round(self) -> None:
        self.assert_one(check({"core/base/a.cc": "../kube/a.h"}), "uses core_kube$")

    def test_a_header_for_tests_needs_only_the_test_to_declare_what_it_includes(self) -> None:
        includes = {
            "fakes/github/a_test.cc": "fakes/github/testing.h",
            "fakes/github/testing.h": "core/kube/a.h",
        }
        self.assert_one(check(includes), "^fakes/github/testing.h:1: .* fakes_github_test does not")
        self.assertEqual(check(includes, {"fakes_github_test": "core_kube"}), [])

    def test_the_layers_hold_even_for_what_is_declared(self) -> None:
        for user, used, rule in [
            ("fakes/github", "controller/github", "fakes may not use controller"),
            ("sim/world", "sim/commands/common", "the engine may not use the commands"),
            ("sim/commands/run", "sim/commands/serve", "commands may share only"),
            ("sim/commands/common", "sim/commands/run", "commands may share only"),
        ]:
            declaration, include = check(
                {f"{user}/a_test.cc": f"{used}/a.h"},
                {user.replace("/", "_") + "_test": used.replace("/", "_")},
            )
            self.assertRegex(declaration, f"^{user}/CMakeLists.txt: .*{rule}")
            self.assertRegex(include, f"^{user}/a_test.cc:1: .*{rule}")

    def test_a_cycle_fails(self) -> None:
        self.assert_one(check({}, {"sim_world": "sim_faults"}), "cycle: .*sim_faults")


if __name__ == "__main__":
    unittest.main()
