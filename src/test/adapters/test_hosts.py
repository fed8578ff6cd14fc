"""Exgentic as published; HAL and KBench by the way that each documents calling an agent."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from conftest import Model
from exgentic import evaluate
from exgentic.interfaces.registry import BENCHMARKS, RegistryEntry
from exgentic.testing import TestBenchmark

Adapter = Callable[[str], Path]
MEND = ["!cat a.txt", "!echo new > a.txt; git log --all --format=%s", "Mended."]


def repository(folder: Path) -> str:
    """Makes one whose second commit has the fix, and returns its first."""
    folder.mkdir(parents=True)
    commit = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm"
    script = f"git init -q && echo old > a.txt && {commit} one && git rev-parse HEAD"
    script += f" && echo fixed > a.txt && {commit} SPOILER"
    return subprocess.check_output(script, shell=True, cwd=folder, text=True).strip()


def test_exgentic_plays_a_session_with_a_misspelt_action(
    adapter: Adapter, model: type[Model], monkeypatch: pytest.MonkeyPatch
) -> None:
    # Its cache needs an older LiteLLM than it asks for, and Assay makes no use of either.
    monkeypatch.setenv("EXGENTIC_LITELLM_CACHING", "false")
    adapter("exgentic")
    from assay_exgentic import Assay

    BENCHMARKS["test_benchmark"] = RegistryEntry(
        "test_benchmark", "Test Benchmark", "exgentic.testing", "TestBenchmark", "benchmark"
    )
    model.script += ['{"name": "Good"}', '```json\n{"name": "finish", "arguments": {}}\n```']

    results = evaluate(benchmark=TestBenchmark(), agent=Assay(model="local/m"), num_tasks=1)

    assert (results.successful_sessions, results.average_invalid_action_count) == (1, 0)
    assert "Action 1: " in model.requests[1]
    assert len(list(Path("outputs").glob("**/step-*/trajectory.json"))) == 2


def call_as_hal(folder: Path, tasks: dict[str, Any], **arguments: Any) -> Any:
    """HAL copies the agent's folder, and there loads the module from its file."""
    shutil.copytree(folder, "run", dirs_exist_ok=True)
    code = """import json, runpy, sys
tasks, arguments = json.load(sys.stdin)
print(json.dumps(runpy.run_path("assay_hal.py")["run"](tasks, **arguments)))"""
    given = json.dumps([tasks, {"model_name": "local/m", "benchmark_name": "any", **arguments}])
    return json.loads(
        subprocess.check_output([sys.executable, "-c", code], cwd="run", input=given, text=True)
    )


def test_hal_gets_a_patch_made_without_sight_of_the_fix(
    adapter: Adapter, model: type[Model], tmp_path: Path
) -> None:
    base = repository(tmp_path / "owner/name")
    model.script += MEND
    task = {"repo": "owner/name", "base_commit": base, "problem_statement": "a", "patch": "SPOILER"}

    patches = call_as_hal(adapter("hal"), {"id": task}, origin=tmp_path.as_uri(), max_turns=9)

    assert "-old\n+new\n" in patches["id"]
    assert "SPOILER" not in model.requests[-1]


def test_hal_gets_an_answer_on_a_machine_that_has_only_the_archive(
    adapter: Adapter, model: type[Model]
) -> None:
    folder = shutil.copytree(adapter("hal"), Path("moved"))
    about = json.loads((folder / "assay.json").read_text())
    (folder / "assay.json").write_text(json.dumps({**about, "program": "/elsewhere/assay"}))
    (folder / "table.csv").write_text("forty-two")
    model.script += ["!cat table.csv", "42"]
    task = {"Question": "How many?", "Final answer": "SPOILER", "files": {"table.csv": "/far"}}

    assert call_as_hal(folder, {"id": task}, min_tool_calls=1, reminder=False) == {"id": "42"}
    assert "forty-two" in model.requests[-1]
    assert "SPOILER" not in model.requests[-1]


def call_as_kbench(folder: Path, request: dict[str, Any]) -> Any:
    """KBench starts the manifest's entry in its folder, and reads the last line."""
    entry = json.loads((folder / "adapter.manifest.json").read_text())["entry"]
    given = json.dumps({"config": {"modelName": "local/m", "timeoutMs": 60000}, **request})
    output = subprocess.check_output([sys.executable, entry], cwd=folder, input=given, text=True)
    return json.loads(output.splitlines()[-1])


def test_kbench_gets_a_patch_or_the_cause(
    adapter: Adapter, model: type[Model], tmp_path: Path
) -> None:
    repository(tmp_path / "repo")
    model.script += MEND
    task = {"mode": "task", "task": {"benchmark": "swe", "instruction": "Mend a.txt"}}

    output = call_as_kbench(adapter("kbench"), {**task, "env": {"workdir": f"{tmp_path}/repo"}})
    failed = call_as_kbench(adapter("kbench"), {**task, "env": {"workdir": f"{tmp_path}/none"}})

    assert (output["ok"], output["status"], output["finalText"]) == (True, "ok", "Mended.")
    assert "+new" in output["patch"]
    assert output["usage"]["inputTokens"] == 100 * len(model.requests)
    assert [Path(artifact["path"]).exists() for artifact in output["artifacts"]] == [True] * 9
    assert failed["status"] == "infra_error"
    assert "does not exist" in failed["error"]["message"]


def test_kbench_gets_the_next_action_of_a_session(
    adapter: Adapter, model: type[Model], tmp_path: Path
) -> None:
    messages = [{"role": "system", "content": "Be kind"}, {"role": "user", "content": "I am Ada"}]
    tool = {"name": "find_user", "parameters": {"properties": {"user_name": {}}}}
    Path("messages").write_text(json.dumps(messages))
    Path("tools").write_text(json.dumps([{"type": "function", "function": tool}]))
    files = {"messagesFile": f"{tmp_path}/messages", "toolsFile": f"{tmp_path}/tools"}
    request = {"mode": "session", "session": {"benchmark": "tau", "initialObservation": files}}
    model.script += ['{"name": "findUser", "arguments": {"userName": "Ada"}}', "Hello, Ada."]

    first, second = (call_as_kbench(adapter("kbench"), request)["nativeResult"] for _ in "12")

    assert first["action"]["tool_call"]["arguments"] == {"user_name": "Ada"}
    assert second["action"] == {"type": "respond", "text": "Hello, Ada."}
