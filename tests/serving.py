"""A real `canmou serve` in a subprocess, for tests and benchmarks.

with Server(tmp_path, now=datetime(2026, 3, 2, 9, tzinfo=UTC)) as server:
    token = server.add_user("lin")
    requests.get(f"{server.url}/healthz")
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar

import psutil

ROOT = Path(__file__).resolve().parent.parent
PASSWORD = "correct horse battery"
PATIENCE_SECONDS = 180

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = PATIENCE_SECONDS) -> T:
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return value


class Server:
    """Runs inside a `with` block, or from `start` to `stop`.

    `home` defaults to a temporary folder. With `now`, the clock of every process starts at that
    moment and ticks on. `prelude` is Python that runs before Canmou is imported.
    """

    def __init__(
        self,
        home: Path | None = None,
        *,
        mode: str = "all",
        port: int = 0,
        env: Mapping[str, str] | None = None,
        now: datetime | None = None,
        prelude: str = "",
    ) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="canmou-")
        self._log = Path(self._scratch.name, "output")
        self._serve = ["serve", "--mode", mode, "--port", str(port)]
        self._prelude = prelude
        self._clock_shift = now.timestamp() - time.time() if now else None
        self.home = home or Path(self._scratch.name, "home")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CANMOU_")}
        self.env = {**inherited, "CANMOU_HOME": str(self.home), **(env or {})}
        self.url = ""

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, failure: object, *_: object) -> None:
        self.stop()
        if failure:
            print(self.output, file=sys.stderr)
        self._scratch.cleanup()

    @property
    def output(self) -> str:
        """Standard output and standard error since the last start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    @property
    def children(self) -> dict[str, int]:
        """The latest process id of each child, by name."""
        started = re.findall(r"Started ([\w-]+) \(pid (\d+)\)", self.output)
        return {name: int(pid) for name, pid in started}

    def start(self) -> Self:
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self._command(*self._serve),
                cwd=ROOT,
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = wait_for(self._greeting, "canmou serve to start")[1] or ""
        except TimeoutError as error:
            self.stop()
            error.add_note(self.output)
            raise
        return self

    def stop(self, number: int = signal.SIGTERM) -> int:
        """Signal the launcher alone, and give its exit status."""
        self.process.send_signal(number)
        with suppress(subprocess.TimeoutExpired):
            return self.process.wait(PATIENCE_SECONDS)
        self.process.kill()
        raise TimeoutError(f"canmou serve did not stop:\n{self.output}")

    def kill(self, name: str) -> bool:
        """SIGKILL a child, if it is running. The id of one that has gone may be a stranger's."""
        with suppress(psutil.NoSuchProcess):
            child = psutil.Process(self.children[name])
            if child.ppid() == self.process.pid and child.status() != psutil.STATUS_ZOMBIE:
                # The child named redis only watches over the server.
                for process in child.children() if name == "redis" else [child]:
                    process.kill()
                    return True
        return False

    def canmou(self, *arguments: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        """Run a command with this server's settings and clock, whether or not it is started."""
        return subprocess.run(
            self._command(*arguments),
            cwd=ROOT,
            env=self.env,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
        )

    def add_user(self, name: str) -> str:
        """Create a user with `PASSWORD`, and give an API token."""
        for arguments in (["add", name, "--password-stdin"], ["token", name]):
            result = self.canmou("user", *arguments, stdin=PASSWORD)
            if result.returncode:
                raise RuntimeError(result.stderr)
        return result.stdout.splitlines()[-1]

    def _command(self, *arguments: str) -> list[str]:
        lines = [self._prelude, "from app.cli import main", "main(prog_name='canmou')"]
        if self._clock_shift is not None:
            # A shift rather than a moment, so that restarts and commands share one clock.
            moment = f"time.time() + {self._clock_shift}"
            lines.insert(0, f"import time, time_machine; time_machine.travel({moment}).start()")
        return [sys.executable, "-c", "\n".join(lines), *arguments]

    def _greeting(self) -> re.Match[str] | None:
        if self.process.poll() is not None:
            raise RuntimeError(f"canmou serve exited:\n{self.output}")
        if "api" not in self._serve and "worker-review" not in self.children:
            return None
        return re.search(r"Canmou is running at (\S+)\n|workers are running", self.output)
