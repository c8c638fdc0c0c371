#!/usr/bin/env python3
"""Writes samples of what an arcsim program accepts and gives. README.md says when to run it."""

import argparse
import base64
import http.client
import json
import re
import ssl
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any

# Scripts branch on the values of these fields. Of all others, only the type is held.
VALUES_HELD = {
    *("format", "status", "file", "line", "arc", "seed", "variant", "meetsSlo"),
    *("event", "change", "state", "result", "level"),
}
# What is inside these fields of the trace is Kubernetes' own, and no part of arcsim's format.
OPAQUE = {"object", "patch"}


def facts(value: Json, path: str = "", key: str = "") -> set[str]:
    """Describes a value by what a later release must keep, such as `.scenarios[].seed is int`."""
    found = {f"{path} is {type(value).__name__}"}
    if isinstance(value, list):
        for item in value:
            found |= facts(item, f"{path}[]")
    elif isinstance(value, dict):
        path += f"({value['event']})" if "event" in value else ""
        for name, field in ({} if key in OPAQUE else value).items():
            found |= facts(field, f"{path}.{name}", name)
    elif key in VALUES_HELD or path.endswith((".findings[].id", "(milestone).kind")):
        found.add(f"{path} = {json.dumps(value)}")
    return found


def keep_one_line_of_each_sort(trace: Path) -> None:
    lines = trace.read_text().splitlines(keepends=True)
    seen: set[str] = set()
    kept = set()
    for line in sorted(lines, key=len):
        if new := facts(json.loads(line)) - seen:
            seen |= new
            kept.add(line)
    trace.write_text("".join(line for line in dict.fromkeys(lines) if line in kept))


def schema_words(schema: Json) -> Iterator[str]:
    """Gives the keys and fixed values that a JSON Schema allows, however it is laid out."""
    if isinstance(schema, dict):
        yield from (f"key {key}" for key in schema.get("properties", {}))
        yield from (f"value {value}" for value in schema.get("enum", []))
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else []:
        yield from schema_words(part)


def names_offered(arcsim: Path) -> Iterator[str]:
    def listed(pattern: str, *arguments: str) -> list[str]:
        return re.findall(pattern, subprocess.check_output([arcsim, *arguments], text=True), re.M)

    for command in ["", *listed(r"^  ([a-z]+) ", "--help")]:
        for flags in listed(r"^  (-\S+)", *command.split(), "--help"):
            yield from (" ".join(["arcsim", *command.split(), flag]) for flag in flags.split(","))
    yield from (f"trait {name}" for name in listed(r"^  (\w+) ", "releases"))
    yield from (f"ARC {version}" for version in listed(r"(\d+\.\d+\.\d+)(?=,| \()", "releases"))
    schema = json.loads(subprocess.check_output([arcsim, "schema"]))
    yield from (f"scenario {word}" for word in schema_words(schema))


def ask_routes(kubeconfig: str, requests: list[str]) -> dict[str, Json]:
    def setting(key: str) -> str:
        return str(re.findall(rf'\b{key}: "?([^"\s]+)', kubeconfig)[0])

    authority = base64.b64decode(setting("certificate-authority-data")).decode()
    link = http.client.HTTPSConnection(
        setting("server").removeprefix("https://"),
        context=ssl.create_default_context(cadata=authority),
    )
    replies = {}
    for request in requests:
        method, path, *body = request.split(" ", 2)
        link.request(method, path, "".join(body), {"Authorization": f"Bearer {setting('token')}"})
        reply = link.getresponse()
        replies[request] = {"status": reply.status, "body": json.load(reply)}
    link.close()
    return replies


def sample_routes(arcsim: Path, inputs: Path) -> dict[str, Json]:
    with tempfile.TemporaryDirectory() as scratch:
        kubeconfig = Path(scratch, "kubeconfig")
        command = [str(arcsim), "serve", "faults.yaml", "--kubeconfig", str(kubeconfig)]
        with subprocess.Popen(command, cwd=inputs, stdout=subprocess.DEVNULL) as server:
            try:
                while not kubeconfig.exists():
                    assert server.poll() is None, "arcsim serve did not start"
                    time.sleep(0.05)
                requests = (inputs / "requests.txt").read_text().splitlines()
                replies = ask_routes(kubeconfig.read_text(), requests)
            finally:
                server.terminate()
        assert server.returncode == 0, f"arcsim serve exited with {server.returncode}"
        return replies


def write_samples(arcsim: Path, inputs: Path, out: Path) -> None:
    out.mkdir(exist_ok=True)
    statuses = ""
    for line in (inputs / "commands.txt").read_text().splitlines():
        arguments = [word.replace("OUT/", f"{out}/") for word in line.split()]
        print("arcsim", line, flush=True)
        # Some samples fail on purpose, and must not annotate the GitHub Actions run that has them.
        ran = subprocess.run(["env", "GITHUB_ACTIONS=", arcsim, *arguments], cwd=inputs)
        statuses += f"{ran.returncode} from arcsim {line}\n"
    (out / "statuses.txt").write_text(statuses)
    (out / "names.txt").write_text("".join(f"{n}\n" for n in sorted(set(names_offered(arcsim)))))
    (out / "routes.json").write_text(json.dumps(sample_routes(arcsim, inputs), indent=1) + "\n")
    for trace in out.glob("*.jsonl"):
        keep_one_line_of_each_sort(trace)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("arcsim", type=Path)
    parser.add_argument("release", type=Path, help="the folder that has inputs/, and gets outputs/")
    args = parser.parse_args()
    release = args.release.resolve()
    write_samples(args.arcsim.resolve(), release / "inputs", release / "outputs")
