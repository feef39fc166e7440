"""Start a job in a child process, hear what it says, and leave nothing behind.

A job is a function, named as "module:function". It gets the file to run and some JSON values.
"""

import json
import os
import pkgutil
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from classroom import ROOT
from classroom.running import advice, inside
from classroom.running.confinement import Copy, confine, safe_variables
from classroom.running.report import Report, report_from
from classroom.running.screen import fix_for, variables_for_a_window
from classroom.running.watchdog import watchdog

LAST_RESORT_SECONDS = 900  # by the clock, for one message
TICK_SECONDS = 0.25
TOO_LONG = "It took too long by the clock. The computer may be too busy."
# How faulthandler begins when its time is up, and how it writes each call of a thread.
TIMEOUT = re.compile(r"^Timeout \((\d+):(\d+):(\d+)", re.MULTILINE)
CALL = r'  File "(.+)", line (\d+)'
# Sets keep one order, files are opened as UTF-8 on Windows too, and no __pycache__ is left.
PYTHON = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1"}

Job = TypeVar("Job")
Result = TypeVar("Result")

CORES = min(os.cpu_count() or 1, 8)  # each sketch takes about 500 MB


class Needs(NamedTuple):
    megabytes: int
    window: bool = False


WINDOW = Needs(megabytes=2500, window=True)  # Java and OpenGL take about 500 of these


class Ending(NamedTuple):
    """Why a child ended before its job was done."""

    reason: str
    is_own_fault: bool  # if not, the fault may be the computer's


class Child:
    """One's own file runs where it is. Someone else's code runs confined, in a Copy."""

    def __init__(self, job: str, file: Path | Copy, arguments: list[Any], needs: Needs):
        env = variables_for_a_window() if needs.window else dict(os.environ)
        self.folder = Path(tempfile.mkdtemp(prefix="sketchbook-")).resolve()
        self.is_late, self.waited = False, 0.0
        try:
            self.file = file.make(self.folder / "answer") if isinstance(file, Copy) else file
            is_confined = isinstance(file, Copy)
            env = safe_variables(env, self.folder) if is_confined else env
            order = [job, str(self.file), arguments, needs.megabytes, str(self.folder), is_confined]
            self.process = self.start(json.dumps(order), env)
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise
        alive.add(self)

    def start(self, order: str, env: dict[str, str]) -> subprocess.Popen[bytes]:
        env |= PYTHON | {"PYTHONPATH": os.pathsep.join([str(ROOT), *package_folders()])}
        env |= dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.folder))
        env.pop("PYTHONOPTIMIZE", None)  # it would turn off every assert
        with (self.folder / "errors.txt").open("wb") as errors:
            return subprocess.Popen(
                # With -P, a file in the student's folder cannot take the place of one of ours.
                [sys.executable, "-P", "-m", "classroom.running.runner", order],
                cwd=self.file.parent,
                env=env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                # In a group of its own it does not hear Ctrl-C, which makes Java crash.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )

    def send(self, message: bytes) -> None:
        assert self.process.stdin
        with suppress(OSError):  # it has ended, and receive() will say so
            inside.write(self.process.stdin, message)

    def receive(self, seconds: float = LAST_RESORT_SECONDS) -> bytes | None:
        """The next message, or None if the child has ended."""
        assert self.process.stdout
        has_come = threading.Event()
        self.waited = 0.0
        threading.Thread(target=self.count_up_to, args=[seconds, has_come], daemon=True).start()
        try:
            return inside.read(self.process.stdout)
        finally:
            has_come.set()

    def count_up_to(self, seconds: float, has_come: threading.Event) -> None:
        """Count in ticks, so that the time for which the computer sleeps is left out."""
        while not has_come.wait(TICK_SECONDS):
            self.waited += TICK_SECONDS
            if self.waited >= seconds:
                self.is_late = True
                self.kill()
                return

    def kill(self) -> None:
        if sys.platform != "win32" and self.process.returncode is None:
            with suppress(OSError):  # its group holds every program that it started
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def ending(self) -> Ending:
        self.kill()
        code = self.process.wait()
        with suppress(OSError, ValueError):
            return Ending(*json.loads((self.folder / inside.STOP_FILE).read_bytes()))
        errors = (self.folder / "errors.txt").read_text(encoding="utf-8", errors="replace")
        if -code == getattr(signal, "SIGPROF", None):  # watchdog.py says what these two mean
            return Ending(advice.STUCK + self.own_line(CALL, errors), True)
        if timeout := TIMEOUT.search(errors):
            # The clock blames an answer only if the computer was awake, and in the answer's line.
            hours, minutes, seconds = map(int, timeout.groups())
            was_awake = self.waited >= (3600 * hours + 60 * minutes + seconds) / 2
            line = self.own_line(rf"call first\):\n{CALL}", errors) if was_awake else ""
            return Ending(advice.STUCK + line, True) if line else Ending(TOO_LONG, False)
        if fix := fix_for(errors):
            return Ending(fix, False)
        if self.is_late:
            return Ending(TOO_LONG, False)
        last_words = "\n".join(errors.strip().splitlines()[-6:])
        return Ending(f"{advice.DIED}\n\n{last_words}".strip(), False)

    def own_line(self, pattern: str, stacks: str) -> str:
        """Quote the answer's innermost line. In these stacks, é is written as \\xe9."""
        for path in str(self.file), str(self.file.parent):
            stacks = stacks.replace(path.encode("ascii", "backslashreplace").decode(), path)
        places = [(Path(path), int(line)) for path, line in re.findall(pattern, stacks)]
        return advice.quote_last(reversed(places), self.file)

    def close(self) -> None:
        alive.discard(self)
        self.kill()
        with suppress(OSError), self.process:  # this closes the pipes, and waits
            pass
        shutil.rmtree(self.folder, ignore_errors=True)


alive: set[Child] = set()


def package_folders() -> list[str]:
    """Thonny tells only its own process where py5 is, so we must pass that on to a child."""
    names = "py5", "numpy", "jpype", "PIL"
    return [path for path in sys.path if path and any(Path(path, n).is_dir() for n in names)]


def last_report(child: Child) -> Report:
    """The last report of the job. If the child ends early, it holds the reason."""
    report = Report()
    while (message := child.receive()) and message != inside.DONE:
        report = report_from(json.loads(message))
    if not message:
        reason, is_own_fault = child.ending()
        report.stopped, report.trouble = (reason, "") if is_own_fault else ("", reason)
    return report


def on_every_core(
    do: Callable[[Job], Result], jobs: Iterable[Job], in_order: bool = False
) -> Iterator[Result]:
    """Yield each result as soon as it is ready. Threads will do, as each job starts a process."""
    with ThreadPoolExecutor(CORES) as pool:
        waiting = [pool.submit(do, job) for job in jobs]
        try:
            for future in [*waiting] if in_order else as_completed(waiting):
                result = future.result()
                waiting.remove(future)
                yield result
        finally:  # after Ctrl-C, which only this thread hears, or after an error
            pool.shutdown(wait=False, cancel_futures=True)
            while not all(future.done() for future in waiting):
                for child in [*alive]:
                    child.kill()
                time.sleep(0.02)


def be_the_child(order: str) -> None:
    """This runs in the child process. It sets the limits, and then calls the job."""
    job, file, arguments, megabytes, folder, is_confined = json.loads(order)
    sys.argv = [file]
    if is_confined:
        confine(Path(folder))
    inside.connect()
    watchdog.start(Path(file), megabytes, Path(folder, inside.STOP_FILE))
    inside.then_finish(lambda: pkgutil.resolve_name(job)(Path(file), *arguments))


if __name__ == "__main__":
    be_the_child(sys.argv[1])
