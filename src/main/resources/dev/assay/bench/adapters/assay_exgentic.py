"""Assay for Exgentic: `evaluate(benchmark=..., agent=Assay(model=...))`."""

from typing import Any, ClassVar

import assay_common as assay
from exgentic.core.actions import build_unknown_action
from exgentic.core.agent import Agent
from exgentic.core.agent_instance import AgentInstance
from exgentic.core.types import Action, Observation
from exgentic.interfaces.registry import AGENTS, RegistryEntry
from exgentic.utils.cost import UpdatableCostReport
from pydantic import Field
from pydantic_core import to_jsonable_python


class AssayInstance(AgentInstance):
    def __init__(
        self, session_id: str, model: str | None, profile: str | None, settings: assay.Json
    ) -> None:
        super().__init__(session_id)
        self._problem = {"model": model, "profile": profile}
        self._settings = settings
        self._history: list[assay.Json] = []
        self._taken: assay.Json | None = None
        self._cost = UpdatableCostReport.initialize_empty(model or "")

    def react(self, observation: Observation | None) -> Action | None:
        seen = [each.result for each in observation.to_observation_list()] if observation else []
        seen = to_jsonable_python(seen[0] if len(seen) == 1 else seen, fallback=str)
        self._history.append({"action": self._taken, "observation": seen})
        offered = {action.name: action for action in self.actions if not action.is_hidden}
        problem = {
            **self._problem,
            "task": self.task,
            "context": to_jsonable_python(self.context, fallback=str),
            "history": self._history,
            "actions": [
                {
                    "name": action.name,
                    "description": action.description,
                    "parameters": action.arguments.model_json_schema(),
                    "finishes": action.is_finish,
                    "speaks": action.is_message,
                }
                for action in offered.values()
            ],
        }
        trace = self.paths.agent_dir / f"step-{len(self._history)}"
        answer = assay.step(problem, trace.resolve(), self._settings)
        self._cost.add_cost(answer["usage"].get("cost_usd", 0))
        # What is no valid action goes to the benchmark as it is, which counts it and says why.
        chosen = answer.get("action", {"name": "no_action_given", "arguments": {}})
        name, arguments = chosen["name"], chosen["arguments"]
        self._taken = {"name": name, "arguments": arguments}
        if name in offered:
            return offered[name].build_action(arguments)
        return build_unknown_action(name, arguments)

    def get_cost(self) -> UpdatableCostReport:
        return self._cost

    def close(self) -> None:
        self._history.clear()


class Assay(Agent):
    display_name: ClassVar[str] = "Assay"
    slug_name: ClassVar[str] = "assay"

    runner: Any = "direct"
    model: str | None = None
    profile: str | None = None
    settings: assay.Json = Field(default_factory=dict)

    @classmethod
    def _get_instance_class(cls) -> type[AgentInstance]:
        return AssayInstance

    def _get_instance_kwargs(self, session_id: str) -> assay.Json:
        return {
            "session_id": session_id,
            **self.model_dump(include={"model", "profile", "settings"}),
        }

    @property
    def model_name(self) -> str:
        return self.model or "unknown"


# Exgentic makes each agent anew from its slug.
AGENTS[Assay.slug_name] = RegistryEntry("assay", "Assay", __name__, Assay.__name__, "agent")
