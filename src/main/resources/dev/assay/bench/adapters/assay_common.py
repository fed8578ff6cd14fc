"""What the adapters share: handing a problem to `assay solve`, here or in a container."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
ABOUT: Json = json.loads((HERE / "assay.json").read_text(encoding="utf-8"))
VERSION: str = ABOUT["version"]
ARCHIVE = HERE / "assay.tar.gz"

# The folder in a container that takes the archive and the problem.
AWAY = "/installed-agent"
EVENTS = "events.jsonl"

# A package manager is used only if the image lacks git or bash.
INSTALL = f"""set -e
tar -xzf {AWAY}/{ARCHIVE.name} -C {AWAY}
rm {AWAY}/{ARCHIVE.name}
command -v git && command -v bash ||
  {{ apt-get update -qq && apt-get install -y -qq git bash; }} || dnf install -y -q git bash
{AWAY}/assay/bin/assay --version"""


class AssayError(RuntimeError):
    """Assay gave no answer, or could not reach the model."""


def command_away(logs: str) -> str:
    """The shell command that solves the uploaded problem. The container is the sandbox."""
    return f"""logs={shlex.quote(logs)}
mkdir -p "$logs"
[ "$PWD" != / ] || cd "$(mktemp -d)"
program=$(command -v {AWAY}/assay/bin/assay || echo assay)
"$program" solve {AWAY}/problem.json --perm yolo --sandbox off --keep-services \\
  --benchmark-trace-dir "$logs" \\
  --bundle "$(mktemp -d "$logs/bundle-XXXXXX")" >"$logs/{EVENTS}" </dev/null
chmod -R a+rX "$logs"
tail -n 1 "$logs/{EVENTS}"
"""


def variables_away(model: str | None) -> dict[str, str]:
    """Assay's settings, and the key of the one provider that is named."""
    provider = (model or os.environ.get("ASSAY_MODEL", "")).replace(":", "/").split("/")[0]
    keys = {*ABOUT["keys"].get(provider, []), os.environ.get("ASSAY_API_KEY_ENV")}
    return {
        name: value
        for name, value in os.environ.items()
        if name in keys or (name.startswith("ASSAY_") and name != "ASSAY_HOME")
    }


def encoded(problem: Mapping[str, Any]) -> bytes:
    given = {name: value for name, value in problem.items() if value is not None}
    return json.dumps(given, default=str).encode()


def answer_in(output: str, errors: str = "") -> Json:
    """The last line that `assay solve` printed."""
    for line in reversed(output.split("\n")):
        if line.startswith('{"type":"answer"'):
            answer: Json = json.loads(line)
            return answer
    raise AssayError(errors.strip() or output[-2000:].strip() or "Assay printed nothing")


def checked(answer: Json) -> Json:
    """A provider's failure is no attempt at the task, and must not be graded as one."""
    if answer["stop"] == "error":
        raise AssayError(answer["message"])
    return answer


def program() -> str:
    """The installation that printed this adapter, or on another machine, the archive of it."""
    if os.access(ABOUT["program"], os.X_OK):
        return str(ABOUT["program"])
    unpacked = HERE / "assay/bin/assay"
    if not unpacked.exists():
        subprocess.run(["tar", "-xzf", ARCHIVE, "-C", HERE], check=True)
    return str(unpacked)


def solve(
    problem: Mapping[str, Any],
    workspace: Path,
    trace: Path,
    settings: Mapping[str, Any],
    timeout: float | None = None,
) -> Json:
    """Runs Assay on this machine. Each of the settings is one of its flags."""
    flags = {"perm": "yolo", **settings, "workspace": workspace, "benchmark_trace_dir": trace}
    words = [
        f"--{'' if value else 'no-'}{name.replace('_', '-')}"
        if isinstance(value, bool)
        else f"--{name.replace('_', '-')}={value}"
        for name, value in flags.items()
        if value is not None
    ]
    pipe = subprocess.PIPE
    command = [program(), "solve", "-", *words]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
        try:
            output, errors = process.communicate(encoded(problem), timeout)
        except subprocess.TimeoutExpired:
            # Asked to stop, it ends its commands and still writes its trace.
            process.terminate()
            process.communicate()
            raise
    return answer_in(output.decode(), errors.decode(errors="replace"))


def step(problem: Mapping[str, Any], trace: Path, settings: Mapping[str, Any]) -> Json:
    """Asks for one action. The model gets an empty folder, and may not look outside it."""
    with tempfile.TemporaryDirectory() as empty:
        return checked(solve(problem, Path(empty), trace, {"perm": "auto", **settings}))
