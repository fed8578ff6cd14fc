"""What stands in for a container: a folder that bubblewrap makes the root, with the host's /usr."""

import io
import shlex
import shutil
import subprocess
import tarfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from docker.models.containers import ExecResult as DockerResult
from harbor.environments.base import BaseEnvironment, ExecResult


class Box:
    """It has the part of Docker's container that Terminal-Bench uses."""

    def __init__(self, root: Path) -> None:
        self.root = root
        for folder in ("app", "tmp", "root", "logs/agent", "logs/verifier", "logs/artifacts"):
            (root / folder).mkdir(parents=True, exist_ok=True)

    def at(self, path: str) -> Path:
        return self.root / str(path).lstrip("/")

    def exec_run(
        self, cmd: str | Sequence[str], environment: Mapping[str, str] | None = None, **_: Any
    ) -> DockerResult:
        shared = ("/usr", "/bin", "/lib", "/lib64", "/etc")
        mounts = [word for path in shared for word in ("--ro-bind-try", path, path)]
        words = shlex.split(cmd) if isinstance(cmd, str) else cmd
        walls = ["--bind", str(self.root), "/", *mounts, "--dev", "/dev", "--proc", "/proc"]
        done = subprocess.run(
            ["bwrap", *walls, "--chdir", "/app", *words],
            env={"PATH": "/usr/bin:/bin", "HOME": "/root", **(environment or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
        return DockerResult(done.returncode, done.stdout)

    def put_archive(self, path: str, data: bytes) -> None:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            archive.extractall(self.at(path), filter="data")


class BoxEnvironment(BaseEnvironment):
    """The same for Harbor."""

    @staticmethod
    def type() -> str:
        return "box"

    def _validate_definition(self) -> None:
        """There is no image to build."""

    async def start(self, force_build: bool) -> None:
        self.box = Box(self.trial_paths.trial_dir.resolve() / "box")

    async def stop(self, delete: bool) -> None:
        shutil.rmtree(self.box.root)

    async def upload_file(self, source_path: Path | str, target_path: str) -> None:
        shutil.copy(source_path, self.box.at(target_path))

    async def upload_dir(self, source_dir: Path | str, target_dir: str) -> None:
        shutil.copytree(source_dir, self.box.at(target_dir), dirs_exist_ok=True)

    async def download_file(self, source_path: str, target_path: Path | str) -> None:
        shutil.copy(self.box.at(source_path), target_path)

    async def download_dir(self, source_dir: str, target_dir: Path | str) -> None:
        shutil.copytree(self.box.at(source_dir), target_dir, dirs_exist_ok=True)

    async def exec(self, command: str, env: dict[str, str] | None = None, **_: Any) -> ExecResult:
        done = self.box.exec_run(["bash", "-c", command], self._merge_env(env))
        return ExecResult(stdout=done.output.decode(), return_code=done.exit_code)
