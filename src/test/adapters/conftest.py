"""The packaged program, its adapters, and a scripted model on loopback."""

import json
import subprocess
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[3] / "target/assay/bin/assay"


class Model(BaseHTTPRequestHandler):
    """Replies with each text or shell command of its script, and then with the last again."""

    script: list[str]
    requests: list[str]

    def do_POST(self) -> None:
        self.requests.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        turn = self.script.pop(0) if len(self.script) > 1 else self.script[0]
        call = {"name": "bash", "arguments": json.dumps({"command": turn[1:]})}
        delta = {"tool_calls": [{"function": call}]} if turn[0] == "!" else {"content": turn}
        usage = {"prompt_tokens": 100, "completion_tokens": 10}
        chunk = {"choices": [{"delta": delta, "finish_reason": "stop"}], "usage": usage}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())


@pytest.fixture
def model(monkeypatch: pytest.MonkeyPatch) -> Iterator[type[Model]]:
    Model.script, Model.requests = [], []
    with HTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("ASSAY_LOCAL_ENDPOINT", f"http://127.0.0.1:{server.server_port}/v1")
        yield Model
        server.shutdown()


@pytest.fixture
def adapter(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Callable[[str], Path]:
    """Has the program print an adapter, and puts that on the path."""
    monkeypatch.setenv("ASSAY_HOME", str(tmp_path.parent / "home"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def printed(name: str) -> Path:
        folder = subprocess.check_output([PROGRAM, "adapter", name], text=True).strip()
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", f"{folder}:{Path(__file__).parent}")
        return Path(folder)

    return printed
