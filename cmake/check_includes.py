#!/usr/bin/env python3
"""Checks the project's own #include lines against the CMake files, and both against the layers.

A file may include the headers of its own library, of those that the library USES, and of those that
they use in turn. Indirect use counts because USES is public: a library's headers already expose
those of its dependencies. It cannot hide a forbidden use, since the layers are checked for every
include and every declaration.
"""

import argparse
import graphlib
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

# The top folders that each may use besides itself. docs/architecture.md gives the reasons.
LAYERS = {
    "core": [],
    "fakes": ["core"],
    "controller": ["core"],
    "reports": ["core"],
    "sim": ["core", "fakes", "controller", "reports"],
    "bench": ["core", "fakes", "controller", "reports", "sim"],
    "tests": ["core", "fakes", "controller", "reports", "sim"],
}
COMMANDS = Path("sim/commands")
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')

T = TypeVar("T")


@dataclass
class Target:
    name: str
    folder: Path
    sources: list[Path]
    uses: list[str]

    @property
    def is_test(self) -> bool:
        return self.name.endswith("_test")


def why_forbidden(user: Path, used: Path) -> str | None:
    """Gives the rule by which code in the folder `user` may not use code in the folder `used`."""
    top, used_top = user.parts[0], used.parts[0]
    if used_top != top and used_top not in LAYERS.get(top, []):
        return f"{top} may not use {used_top}"
    if top != "sim" or not used.is_relative_to(COMMANDS) or user == COMMANDS:
        return None
    if not user.is_relative_to(COMMANDS):
        return "the engine may not use the commands"
    if used.parts[:3] != user.parts[:3] and not used.is_relative_to(COMMANDS / "common"):
        return "commands may share only sim/commands/common"
    return None


def reachable(start: Iterable[T], neighbours: Callable[[T], Iterable[T]]) -> set[T]:
    found = set(start)
    pending = list(found)
    while pending:
        new = set(neighbours(pending.pop())) - found
        found |= new
        pending += new
    return found


@cache
def includes_of(root: Path, file: Path) -> list[tuple[int, Path]]:
    """Gives the line and the path from the root of each of the project's headers in the file."""
    found = []
    for number, line in enumerate((root / file).read_text().splitlines(), start=1):
        if match := INCLUDE.match(line):
            # The compiler looks beside the file first, so "../other/a.h" is a use as well.
            paths = [(root / folder / match[1]).resolve() for folder in (file.parent, ".")]
            ours = [path for path in paths if path.is_relative_to(root) and path.is_file()]
            found += [(number, path.relative_to(root)) for path in ours[:1]]
    return found


class Project:
    def __init__(self, root: Path, listing: str) -> None:
        """`listing` is what list_targets.cmake wrote. Paths are kept relative to `root`."""
        self.root = root
        self.targets: dict[str, Target] = {}
        for line in listing.splitlines():
            name, folder, sources, uses = line.split("|")
            # The root's own targets only carry flags, and generated sources include nothing.
            if Path(folder) != root:
                relative = Path(folder).relative_to(root)
                files = [relative / s for s in sources.split(";") if s and not s.startswith("/")]
                self.targets[name] = Target(name, relative, files, uses.split(";"))
        for target in self.targets.values():
            target.uses = [name for name in target.uses if name in self.targets]

    def owner(self, file: Path) -> Target | None:
        """Gives the first target, other than a test, of the nearest folder that declares one."""
        libraries = [target for target in self.targets.values() if not target.is_test]
        return next((t for folder in file.parents for t in libraries if t.folder == folder), None)

    def files_read_by(self, sources: Iterable[Path]) -> set[Path]:
        return reachable(sources, lambda file: [h for _, h in includes_of(self.root, file)])

    def check_declarations(self) -> Iterator[str]:
        for target in self.targets.values():
            for name in target.uses:
                if rule := why_forbidden(target.folder, self.targets[name].folder):
                    yield f"{target.folder}/CMakeLists.txt: {target.name} uses {name}, but {rule}"
        try:
            graphlib.TopologicalSorter({t.name: t.uses for t in self.targets.values()}).prepare()
        except graphlib.CycleError as error:
            yield "libraries use each other in a cycle: " + ", ".join(reversed(error.args[1]))

    def check_includes(self, target: Target, files: Iterable[Path]) -> Iterator[str]:
        declared = reachable([target.name], lambda name: self.targets[name].uses)
        for file in sorted(files):
            for line, header in includes_of(self.root, file):
                owner = self.owner(header)
                if rule := why_forbidden(file.parent, header.parent):
                    yield f"{file}:{line}: includes {header}, but {rule}"
                elif owner and owner.name not in declared and header.parent != target.folder:
                    missing = f"{target.name} does not declare that it uses {owner.name}"
                    yield f"{file}:{line}: includes {header}, but {missing}"

    def check(self) -> Iterator[str]:
        yield from self.check_declarations()
        targets = self.targets.values()
        product = self.files_read_by(file for t in targets if not t.is_test for file in t.sources)
        headers = {file: self.owner(file) for file in product if file.suffix != ".cc"}
        for target in targets:
            if target.is_test:
                # A header that only tests include, such as testing.h, is a part of each of them.
                files = self.files_read_by(target.sources) - product
            else:
                files = {*target.sources, *(h for h, owner in headers.items() if owner is target)}
            yield from self.check_includes(target, files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the folder of the top CMakeLists.txt")
    parser.add_argument("build", type=Path, help="a folder in which CMake has configured it")
    args = parser.parse_args()
    project = Project(args.root.resolve(), (args.build / "targets.txt").read_text())
    problems = list(dict.fromkeys(project.check()))
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
