"""Assay for Terminal-Bench: `tb run --agent-import-path assay_terminal_bench:Assay`."""

import logging
import tempfile
from pathlib import Path
from typing import Any

import assay_common as assay
from terminal_bench.agents.base_agent import AgentResult, BaseAgent
from terminal_bench.agents.failure_mode import FailureMode
from terminal_bench.terminal.docker_compose_manager import DockerComposeManager
from terminal_bench.terminal.tmux_session import TmuxSession

LOG = logging.getLogger(__name__)


class Assay(BaseAgent):
    """It runs beside the recorded terminal, so neither the task nor a key is ever typed."""

    def __init__(
        self, model_name: str | None = None, profile: str = "terminal-bench", **kwargs: Any
    ) -> None:
        super().__init__(**{"version": assay.VERSION, **kwargs})
        self._problem = {"model": model_name, "profile": profile}

    @staticmethod
    def name() -> str:
        return "assay"

    def perform_task(
        self, instruction: str, session: TmuxSession, logging_dir: Path | None = None
    ) -> AgentResult:
        with tempfile.TemporaryDirectory() as folder:
            problem = Path(folder, "problem.json")
            task = self._render_instruction(instruction)
            problem.write_bytes(assay.encoded({"task": task, **self._problem}))
            problem.chmod(0o644)
            session.copy_to_container([assay.ARCHIVE, problem], container_dir=assay.AWAY)
        installed = session.container.exec_run(["sh", "-c", assay.INSTALL], user="root")
        if installed.exit_code != 0:
            LOG.error("Assay was not installed: %s", installed.output.decode(errors="replace"))
            return AgentResult(failure_mode=FailureMode.AGENT_INSTALLATION_FAILED)
        ran = session.container.exec_run(
            ["sh", "-c", assay.command_away(DockerComposeManager.CONTAINER_AGENT_LOGS_PATH)],
            environment=assay.variables_away(self._problem["model"]),
        )
        usage = assay.checked(assay.answer_in(ran.output.decode(errors="replace")))["usage"]
        return AgentResult(
            total_input_tokens=usage.get("input_tokens", 0),
            total_output_tokens=usage.get("output_tokens", 0),
        )
