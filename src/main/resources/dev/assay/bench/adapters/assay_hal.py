"""Assay for HAL: `hal-eval --agent_dir FOLDER --agent_function assay_hal.run`."""

import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import assay_common as assay

TRACES = Path("assay-trace")
APPWORLD_STEPS = 50

# The field by which a benchmark's tasks are known, and the form in which it takes its answer.
FORMS = {
    "task_inst": "End your reply with the whole program in one ```python block.",
    "problem_level": "End your reply with the whole Python 3 program in one ```python block.",
}
ANY_FORM = "Your last reply is compared with the answer, so let it hold the answer alone."


def run(input: Mapping[str, assay.Json], **kwargs: Any) -> assay.Json:
    """Each `-A` argument is one of Assay's flags, but for those that are taken off here."""
    problem = {"model": kwargs.pop("model_name", None), "profile": kwargs.pop("profile", None)}
    origin = kwargs.pop("origin", "https://github.com")
    kwargs.pop("benchmark_name", None)
    submissions: assay.Json = {}
    for number, (name, task) in enumerate(input.items()):
        trace = (TRACES / str(number)).resolve()
        workspace = Path(f"assay-work-{number}").resolve()
        workspace.mkdir()
        if set(task) <= {"task_id", "files"}:
            submissions[name] = play_appworld(name, problem, trace, kwargs)
            continue
        is_issue = "problem_statement" in task
        if is_issue:
            check_out(f"{origin}/{task['repo']}", task["base_commit"], workspace)
        for file in task.get("files") or {}:
            bring(file, workspace)
        form = next((FORMS[field] for field in FORMS if field in task), ANY_FORM)
        shown = {field: value for field, value in task.items() if field != "files"}
        asked = {**problem, "task": shown if is_issue else {**shown, "reply": form}}
        asked["with_patch"] = is_issue
        answer = assay.checked(assay.solve(asked, workspace, trace, kwargs))
        history = [{"role": "assistant", "content": answer["text"]}]
        science = {"history": history, "cost": answer["usage"].get("cost_usd", 0)}
        submissions[name] = (
            answer["patch"] if is_issue else science if "task_inst" in task else answer["text"]
        )
    return submissions


def check_out(url: str, commit: str, workspace: Path) -> None:
    """That commit alone, since a later one holds the fix."""
    for words in (["init"], ["fetch", "--depth=1", "--", url, commit], ["checkout", "FETCH_HEAD"]):
        subprocess.run(["git", words[0], "--quiet", *words[1:]], cwd=workspace, check=True)


def bring(file: str, workspace: Path) -> None:
    """HAL has put the task's files beside the agent, less any leading /root/."""
    source = Path(file.removeprefix("/root/").lstrip("/"))
    (workspace / source).parent.mkdir(parents=True, exist_ok=True)
    if source.exists():
        shutil.move(source, workspace / source)


def play_appworld(name: str, problem: assay.Json, trace: Path, settings: assay.Json) -> str:
    from appworld import AppWorld

    execute = {
        "name": "execute",
        "description": "Run Python in the apps' shell, and see what it prints. Begin with "
        "apis.api_docs.show_app_descriptions(); end with apis.supervisor.complete_task().",
        "parameters": {"properties": {"code": {"type": "string"}}, "required": ["code"]},
    }
    server = "http://0.0.0.0:8000"
    with AppWorld(task_id=name, experiment_name="output", remote_environment_url=server) as world:
        history: list[assay.Json] = []
        asked = {"task": world.task.instruction, "actions": [execute], "history": history}
        while len(history) < APPWORLD_STEPS and not world.task_completed():
            answer = assay.step({**problem, **asked, "profile": "appworld"}, trace, settings)
            code = answer.get("action", {}).get("arguments", {}).get("code")
            seen = world.execute(code) if code else "There was no code to run."
            history.append({"action": answer.get("action"), "observation": seen})
    return "Completed"
