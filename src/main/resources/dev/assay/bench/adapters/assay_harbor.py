"""Assay for Harbor: `harbor run --agent assay_harbor:Assay`."""

import tempfile
from pathlib import Path
from typing import Any

import assay_common as assay
from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import BaseInstalledAgent
from harbor.environments.base import BaseEnvironment
from harbor.models.agent.context import AgentContext


class Assay(BaseInstalledAgent):
    capabilities = AgentCapabilities(atif=True)

    def __init__(self, *args: Any, profile: str = "terminal-bench", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._profile = profile

    @staticmethod
    def name() -> str:
        return "assay"

    def version(self) -> str:
        return assay.VERSION

    async def install(self, environment: BaseEnvironment) -> None:
        await environment.upload_file(assay.ARCHIVE, f"{assay.AWAY}/{assay.ARCHIVE.name}")
        await self.exec_as_root(environment, assay.INSTALL)

    async def run(
        self, instruction: str, environment: BaseEnvironment, context: AgentContext
    ) -> None:
        task = self.render_instruction(instruction)
        with tempfile.TemporaryDirectory() as folder:
            problem = Path(folder, "problem.json")
            problem.write_bytes(
                assay.encoded({"task": task, "profile": self._profile, "model": self.model_name})
            )
            problem.chmod(0o644)
            await environment.upload_file(problem, f"{assay.AWAY}/{problem.name}")
        result = await environment.exec(
            assay.command_away(str(self.environment_logs_dir)),
            env=assay.variables_away(self.model_name) | self.extra_env,
        )
        answer = assay.answer_in(result.stdout or "", result.stderr or "")
        context.n_input_tokens = answer["usage"].get("input_tokens")
        context.n_cache_tokens = answer["usage"].get("cached_tokens")
        context.n_output_tokens = answer["usage"].get("output_tokens")
        context.cost_usd = answer["usage"].get("cost_usd")
        context.metadata = {name: answer[name] for name in ("run", "stop", "verdict", "score")}
        assay.checked(answer)
