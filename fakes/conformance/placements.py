#!/usr/bin/env python3
"""Compares where a scheduler puts pods with where the real kube-scheduler put them.

README.md beside this file gives the case format and what is compared.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
from replay import Server

Json = Any
CASES = Path(__file__).with_name("placements.yaml")
RECORDED = CASES.with_suffix(".real.json")
PATHS = {
    "Namespace": "/api/v1/namespaces",
    "Node": "/api/v1/nodes",
    "PersistentVolume": "/api/v1/persistentvolumes",
    "PersistentVolumeClaim": "/api/v1/namespaces/{}/persistentvolumeclaims",
    "Pod": "/api/v1/namespaces/{}/pods",
    "PodDisruptionBudget": "/apis/policy/v1/namespaces/{}/poddisruptionbudgets",
    "PriorityClass": "/apis/scheduling.k8s.io/v1/priorityclasses",
    "StorageClass": "/apis/storage.k8s.io/v1/storageclasses",
}


def wait_for(what: str, look: Callable[[], Json]) -> Json:
    deadline = time.monotonic() + 30
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return seen


class Cluster:
    """A cluster with no kubelets, so pods are placed but never started."""

    def __init__(self, server: Server, settle: float) -> None:
        self.server = server
        self.settle = settle
        self.made: list[str] = []

    def send(self, request: str, **more: Json) -> Json:
        code, _, body = self.server.send({"do": request, **more})
        if code >= 300 and code != 404:
            raise RuntimeError(f"{request}: {body}")
        return body if code != 404 else None

    def create(self, body: Json) -> str:
        collection = PATHS[body["kind"]].format(body["metadata"].get("namespace", "default"))
        self.send(f"POST {collection}", body=body)
        self.made.append(f"{collection}/{body['metadata']['name']}")
        return self.made[-1]

    def add_namespace(self, name: str) -> None:
        self.create({"kind": "Namespace", "metadata": {"name": name, "labels": {"team": name}}})
        wait_for("an account", lambda: self.send(f"GET {self.made[-1]}/serviceaccounts/default"))

    def add_node(self, name: str, node: Json) -> None:
        room = {"cpu": "4", "memory": "16Gi", "pods": "110", **node.get("has", {})}
        labels = {"kubernetes.io/hostname": name, **node.get("labels", {})}
        path = self.create(
            {
                "kind": "Node",
                "metadata": {"name": name, "labels": labels},
                "status": {
                    "capacity": room,
                    "allocatable": room,
                    "conditions": [{"type": "Ready", "status": "True"}],
                },
            }
        )
        # This also takes off the taint that a real server gives every new node.
        self.send(f"PATCH {path}", patch="merge", body={"spec": {"taints": node.get("taints")}})

    def add_pod(self, name: str, pod: Json) -> str:
        spec = {"terminationGracePeriodSeconds": 0, **pod}
        metadata = {"name": name} | {k: spec.pop(k) for k in ("labels", "namespace") if k in spec}
        resources = {"limits": spec.pop("needs", {})}
        spec["containers"] = [{"name": "app", "image": "app", "resources": resources}]
        if "claim" in spec:
            claim = {"claimName": spec.pop("claim")}
            spec["volumes"] = [{"name": "data", "persistentVolumeClaim": claim}]
        return self.create({"kind": "Pod", "metadata": metadata, "spec": spec})

    def add_object(self, body: Json) -> None:
        path = self.create(body)
        if body["kind"] == "PersistentVolume":
            self.wait_for_phase(path, "Available")
        elif "volumeName" in body.get("spec", {}):
            self.wait_for_phase(path, "Bound")

    def wait_for_phase(self, path: str, phase: str) -> None:
        wait_for(phase, lambda: self.send(f"GET {path}")["status"]["phase"] == phase)

    def outcome(self, path: str) -> Json:
        """Gives the pod's node or why it has none, or nothing while it is being placed."""
        pod = self.send(f"GET {path}")
        if "nodeName" in pod["spec"]:
            return {"node": pod["spec"]["nodeName"]}
        conditions = pod["status"].get("conditions", [])
        if conditions and "nominatedNodeName" not in pod["status"]:
            return {"unschedulable": conditions[0]["message"]}
        return None

    def clear(self) -> None:
        for path in reversed(self.made):
            self.send(f"DELETE {path}")
            wait_for(f"{path} to go", lambda: self.send(f"GET {path}") is None)  # noqa: B023
        self.made.clear()

    def play(self, case: Json) -> Json:
        for name, node in case["nodes"].items():
            self.add_node(name, node or {})
        given = {name: self.add_pod(name, pod) for name, pod in case.get("running", {}).items()}
        for body in case.get("objects", []):
            self.add_object(body)
        # The scheduler's caches, and the controller of budgets, need a moment.
        time.sleep(self.settle)
        path = self.add_pod("new", case["pod"])
        result = wait_for("the pod to be placed", lambda: self.outcome(path))
        if gone := [name for name, other in given.items() if not self.send(f"GET {other}")]:
            result["preempted"] = gone
        self.clear()
        return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kubeconfig", type=Path, required=True)
    parser.add_argument("--record", action="store_true", help=f"write {RECORDED.name}")
    arguments = parser.parse_args()
    document = yaml.safe_load(CASES.read_text())
    cluster = Cluster(Server(arguments.kubeconfig), settle=0.7 if arguments.record else 0.05)
    cluster.add_namespace("other")
    for name, value in document["priorityClasses"].items():
        cluster.create({"kind": "PriorityClass", "metadata": {"name": name}, **value})
    cluster.made.clear()

    results = {name: cluster.play(case) for name, case in document["cases"].items()}
    if arguments.record:
        RECORDED.write_text(json.dumps(results, indent=1) + "\n")
        return 0
    recorded = json.loads(RECORDED.read_text())
    wrong = [name for name in results if results[name] != recorded.get(name)]
    for name in wrong:
        print(f"DIFFERS    {name}\n  recorded: {recorded.get(name)}\n  here:     {results[name]}")
    print(f"{len(results)} placements: {len(results) - len(wrong)} word for word")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
