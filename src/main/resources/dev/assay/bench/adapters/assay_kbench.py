"""Assay for KBench: `kbench run --harness custom-adapter --adapter FOLDER`."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path
from typing import Any

import assay_common as assay

PROFILES = {"swe": "swe-bench", "tb2": "terminal-bench", "tau": "tau2"}
USAGE = {
    "inputTokens": "input_tokens",
    "outputTokens": "output_tokens",
    "cacheTokens": "cached_tokens",
    "costUsd": "cost_usd",
}
RESPOND = {
    "name": "respond",
    "description": "Say something to the customer.",
    "parameters": {"properties": {"text": {"type": "string"}}, "required": ["text"]},
    "speaks": True,
}


def read(file: str | Path) -> Any:
    return json.loads(Path(file).read_text(encoding="utf-8"))


def conversation(given: assay.Json) -> assay.Json:
    """KBench keeps a session as chat messages, the first of which is the policy."""
    policy, *messages = read(given["messagesFile"])
    history, taken = [], None
    for message in messages:
        if message["role"] == "assistant":
            said = {"function": {"name": "respond", "arguments": {"text": message["content"]}}}
            taken = (message.get("tool_calls") or [said])[0]["function"]
        else:
            history.append({"action": taken, "observation": message["content"]})
    actions = [tool["function"] for tool in read(given["toolsFile"])]
    return {"task": policy["content"], "history": history, "actions": [*actions, RESPOND]}


def native(answer: assay.Json) -> assay.Json:
    chosen = answer.get("action", {"name": "respond", "arguments": {}})
    if chosen["name"] == "respond":
        action = {"type": "respond", "text": chosen["arguments"].get("text", answer["text"])}
    else:
        call = {"id": uuid.uuid4().hex, "name": chosen["name"], "arguments": chosen["arguments"]}
        action = {"type": "tool_call", "tool_call": call}
    return {"action": action, "usage": answer["usage"]}


def run(request: assay.Json) -> assay.Json:
    config, work = request["config"], request[request["mode"]]
    problem = {"model": config.get("modelName"), "profile": PROFILES.get(work["benchmark"])}
    settings = {
        "base_url": config.get("baseUrl"),
        "api_key_env": config.get("apiKeyEnv"),
        "temperature": config.get("temperature"),
    }
    trace = Path(tempfile.mkdtemp(prefix="kbench-assay-"))
    if request["mode"] == "session":
        answer = assay.step(
            {**problem, **conversation(work["initialObservation"])}, trace, settings
        )
    else:
        workspace = Path(request["env"].get("repoPath") or request["env"]["workdir"])
        seconds = config["timeoutMs"] / 1000 if config.get("timeoutMs") else None
        asked = {**problem, "task": work["instruction"], "with_patch": True}
        answer = assay.solve(asked, workspace, trace, settings, seconds)
    summary = read(trace / "summary.json")
    is_done = answer["stop"] == "completed" and answer["verdict"] != "refused"
    status = "ok" if is_done else "provider_error" if answer["stop"] == "error" else "unresolved"
    usage = answer["usage"]
    return {
        "ok": is_done,
        "status": status,
        "finalText": answer["text"],
        "patch": answer.get("patch", ""),
        "usage": {theirs: usage[ours] for theirs, ours in USAGE.items() if ours in usage},
        "artifacts": [{"kind": file.stem, "path": str(file)} for file in sorted(trace.iterdir())],
        "trace": {"native": [{"kind": "atif", "path": str(trace / "trajectory.json")}]},
        "benchmarkResult": {"traceSummary": summary, "experienceCard": summary["experience_card"]},
        **({"nativeResult": native(answer)} if request["mode"] == "session" else {}),
        **({"error": {"message": answer["message"]}} if answer["message"] else {}),
    }


def main() -> None:
    began = time.monotonic()
    try:
        output = run(json.load(sys.stdin.buffer))
    except subprocess.TimeoutExpired:
        output = {"ok": False, "status": "timeout"}
    except (assay.AssayError, OSError, KeyError) as failure:
        output = {"ok": False, "status": "infra_error", "error": {"message": repr(failure)}}
    print(json.dumps({**output, "elapsedMs": round((time.monotonic() - began) * 1000)}))


if __name__ == "__main__":
    main()
