"""Harbor and Terminal-Bench, as published, each run a task through its adapter."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from box import Box
from conftest import Model
from harbor.models.trajectories.trajectory import Trajectory
from terminal_bench.agents.agent_factory import AgentFactory
from terminal_bench.terminal.tmux_session import TmuxSession

TASK = "--help '$(touch /app/ran)' `touch /app/ran`\nWrite hello to /app/out.txt, é"
SCRIPT = ["!echo hello > out.txt; env", "!cat out.txt", "It is written."]


def test_harbor_grades_a_trial_and_accepts_its_trajectory(
    adapter: Callable[[str], Path], model: type[Model], monkeypatch: pytest.MonkeyPatch
) -> None:
    adapter("harbor")
    model.script += SCRIPT
    monkeypatch.setenv("HARBOR_TELEMETRY", "off")
    monkeypatch.setenv("OPENAI_API_KEY", "another-provider's")
    files = {
        "instruction.md": TASK,
        "task.toml": 'version = "1.0"',
        "environment/Dockerfile": "FROM debian",
        "tests/test.sh": "#!/bin/sh\n[ ! -e /app/ran ] && grep -c hello /app/out.txt"
        " > /logs/verifier/reward.txt",
    }
    for name, text in files.items():
        Path("task", name).parent.mkdir(parents=True, exist_ok=True)
        Path("task", name).write_text(text)

    harbor = Path(sys.executable).with_name("harbor")
    flags = "--path task --agent assay_harbor:Assay --model local/m --env box:BoxEnvironment"
    subprocess.run([harbor, "run", *flags.split(), "--ak", "profile=terminalworld"], check=True)

    (trial,) = Path("jobs").glob("*/task__*")
    result = json.loads((trial / "result.json").read_text())
    assert result["exception_info"] is None
    assert result["verifier_result"]["rewards"] == {"reward": 1}
    assert result["agent_result"]["n_input_tokens"] == 100 * len(model.requests)
    trajectory = Trajectory.model_validate_json((trial / "agent/trajectory.json").read_text())
    assert trajectory.steps[0].message == TASK
    assert [step.observation is not None for step in trajectory.steps if step.tool_calls] == [1, 1]
    assert json.loads((trial / "agent/summary.json").read_text())["profile"] == "terminalworld"
    assert "OPENAI_API_KEY" not in model.requests[-1]


def test_terminal_bench_runs_a_task_whose_service_outlives_the_agent(
    adapter: Callable[[str], Path], model: type[Model], tmp_path: Path
) -> None:
    adapter("terminal-bench")
    model.script += ["!nohup sleep 60 >/tmp/log 2>&1 & echo $! >/tmp/pid", *SCRIPT]
    box = Box(tmp_path / "box")
    agent = AgentFactory.get_agent(import_path="assay_terminal_bench:Assay", model_name="local/m")

    result = agent.perform_task(TASK, TmuxSession("agent", box, disable_recording=True))

    service = int(box.at("/tmp/pid").read_text())
    assert Path(f"/proc/{service}/cmdline").read_bytes() == b"sleep\x0060\x00"
    os.kill(service, signal.SIGKILL)
    assert result.total_output_tokens == 10 * len(model.requests)
    assert os.listdir(box.at("/app")) == ["out.txt"]
    assert json.loads(box.at("/agent-logs/summary.json").read_text())["task"] == TASK
