"""Writes results as Assay reads them, and says which tests it asked for."""

from __future__ import annotations

import json
import os


class Results:
    """One result a line. The closing line shows that the runner got to its end."""

    def __init__(self, out: str) -> None:
        self._path = os.path.join(out, f"results-{os.getpid()}.jsonl")
        self._lines: list[dict[str, object]] = []

    def add(self, test: str, outcome: str, message: str = "") -> None:
        self._lines.append({"id": test, "outcome": outcome, "message": message})

    def close(self) -> None:
        with open(self._path, "w", encoding="utf-8") as file:
            file.writelines(json.dumps(line) + "\n" for line in [*self._lines, {"end": True}])


def wanted(out: str) -> set[str] | None:
    """The tests to run, or None for all."""
    path = os.path.join(out, "only.json")
    if not os.path.exists(path):
        return None
    with open(path, encoding="utf-8") as file:
        return set(json.load(file))
