"""Measures which of a few lines run, and writes that as LCOV.

A tracer would slow every line of every file, several times over before Python 3.12. This puts one
store before each statement that was asked about, as its file is imported, and leaves the rest alone.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import json
import os
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

_RAN = "__assay_ran__"


class Lines:
    """The lines that Assay asked about, if it asked about any."""

    def __init__(self, out: str) -> None:
        self._out = out
        self._trees: dict[str, ast.Module] = {}
        self._probes: list[tuple[str, list[int]]] = []
        self._witnesses: list[str] = []
        self._seen = 0
        asked = Path(out, "lines.json")
        for path, lines in (json.loads(asked.read_bytes()) if asked.exists() else {}).items():
            if path.endswith(".py"):
                self._prepare(os.path.realpath(path), set(lines))
        self._ran = bytearray(len(self._probes))
        if self._trees:
            setattr(builtins, _RAN, self._ran)
            self._take_over_loading()

    def _prepare(self, path: str, lines: set[int]) -> None:
        # A file that does not parse is for the tests to complain of.
        with contextlib.suppress(OSError, SyntaxError, ValueError), open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
            self._probe(tree, path, lines)
            self._trees[path] = ast.fix_missing_locations(tree)

    def _probe(self, node: ast.AST, path: str, lines: set[int]) -> None:
        """Takes from `lines` those that the statements in `node` stand on, innermost first."""
        for name, block in ast.iter_fields(node):
            if not isinstance(block, list):
                continue
            probed = []
            for child in block:
                if isinstance(child, ast.AST) and not isinstance(child, ast.expr):
                    self._probe(child, path, lines)
                if isinstance(child, ast.stmt) and not _is_docstring(child):
                    own = [n for n in lines if child.lineno <= n <= (child.end_lineno or 0)]
                    lines.difference_update(own)
                    # An import does nothing to test, and those for type checkers never run.
                    if own and not isinstance(child, (ast.Import, ast.ImportFrom)):
                        probed.append(self._store(child, (path, own)))
                probed.append(child)
            setattr(node, name, probed)

    def _store(self, before: ast.stmt, probe: tuple[str, list[int]]) -> ast.stmt:
        store = ast.parse(f"{_RAN}[{len(self._probes)}] = 1").body[0]
        self._probes.append(probe)
        for part in ast.walk(store):
            ast.copy_location(part, before)
        return store

    def _take_over_loading(self) -> None:
        usual = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            tree = self._trees.get(os.path.realpath(loader.path))
            if tree is None:
                return usual(loader, name)
            return compile(tree, loader.path, "exec", dont_inherit=True)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    def after(self, test: str) -> None:
        """Notes the test that has just ended, if it was the first to run some of the lines."""
        count = self._ran.count(1)
        if count > self._seen:
            self._seen = count
            self._witnesses.append(test)

    def before_tests(self) -> None:
        self._seen = self._ran.count(1)

    def close(self) -> None:
        if not self._trees:
            return
        with open(os.path.join(self._out, f"{os.getpid()}.lcov"), "w", encoding="utf-8") as file:
            file.writelines(f"TN:{test}\n" for test in self._witnesses)
            for (path, lines), ran in zip(self._probes, self._ran):
                counts = "".join(f"DA:{line},{ran}\n" for line in lines)
                file.write(f"SF:{path}\n{counts}end_of_record\n")


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
