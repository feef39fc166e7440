"""Run a bot in a process of its own, so that the window goes on however the bot is stuck.

Python cannot be interrupted inside one built-in call, such as 10**10**9. So the bot's process
sets timers that end it, and that write down the line it was on.
"""

import faulthandler
import io
import json
import os
import pickle
import queue
import re
import signal
import subprocess
import sys
import threading
import weakref
from contextlib import suppress
from pathlib import Path
from typing import IO

from sketches.keymaster.bot_support import bot_file
from sketches.keymaster.bot_support.bot_file import Bot, BotError
from sketches.keymaster.bot_support.bot_view import View

PATIENCE = 0.05  # seconds that the window waits for an answer, before it goes on drawing
REPLY = "\0reply\0"  # this tells a reply from what the bot prints
STUCK = "It is stuck on this line. Is there a huge number or range, or a long wait?"

Reply = dict[str, str]  # it has an "answer" or a "mistake", or nothing if the process has ended


class BotProcess:
    """It is used like a Bot, but choose() returns None for as long as the bot is thinking."""

    def __init__(self, file: Path):
        self.file = file
        self.is_fresh = True  # the file must be run again before the next answer
        self.open()

    def open(self) -> None:
        # The limit on work is higher than Bot's own, which explains an endless loop better.
        limits = bot_file.THINKING_SECONDS * 1.5, bot_file.WAITING_SECONDS
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", __name__, str(self.file), *map(str, limits)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.close = weakref.finalize(self, end, self.process)  # it is called when we are gone too
        self.is_thinking = False
        self.replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        threading.Thread(
            target=listen, args=[self.process.stdout, self.replies], daemon=True
        ).start()
        self.replies.get()  # it is ready

    def restart(self) -> None:
        self.is_fresh = True
        if self.is_thinking:  # about a question that no longer matters
            self.close()
        if not self.close.alive:
            self.open()

    def choose(self, view: View) -> str | None:
        assert self.process.stdin
        patience = 0 if self.is_thinking else PATIENCE
        if not self.is_thinking:
            with suppress(OSError):  # it has ended, and the reply will say so
                pickle.dump((self.is_fresh, view), self.process.stdin)
                self.process.stdin.flush()
            self.is_fresh, self.is_thinking = False, True
        try:
            reply = self.replies.get(timeout=patience)
        except queue.Empty:
            return None
        self.is_thinking = False
        if "answer" not in reply:
            raise BotError(reply.get("mistake") or self.why_it_ended())
        return reply["answer"]

    def why_it_ended(self) -> str:
        assert self.process.stderr
        self.process.kill()
        last_words = self.process.stderr.read().decode(errors="replace")
        self.close()
        # Python's report spells the folder's name in ASCII.
        folder = str(self.file.parent).encode("ascii", "backslashreplace").decode()
        place = re.search(rf'File "{re.escape(folder)}.(.+)", line (\d+) in', last_words)
        where = self.file.name
        if place:
            where = f"{place[1].encode().decode('unicode_escape', 'replace')}, line {place[2]}"
        if "most recent call first" in last_words:
            return f"{where}: {STUCK}"
        return f"{where}: Python itself stopped in the middle of the bot."


def listen(pipe: IO[bytes], replies: queue.SimpleQueue[Reply]) -> None:
    """Pass on what the bot prints, and collect its replies."""
    with io.TextIOWrapper(pipe, "utf-8", "replace") as lines:
        try:
            for line in lines:
                printed, _, reply = line.partition(REPLY)
                with suppress(UnicodeError):  # the terminal does not have every letter
                    print(printed, end="")
                if reply:
                    replies.put(json.loads(reply))
        finally:
            replies.put({})


def end(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, [process.stdin, process.stderr]):
        with suppress(OSError):
            pipe.close()


def serve(file: Path, thinking: float, waiting: float) -> None:
    """This is the bot's own process. It answers questions until the game ends."""
    questions, screen, bot = sys.stdin.buffer, sys.stdout, Bot(file)
    sys.stdin, sys.stderr = io.StringIO(), screen
    reply: Reply = {}
    while True:
        screen.write(f"{REPLY}{json.dumps(reply)}\n")
        is_fresh, view = pickle.load(questions)  # only our own game writes to this pipe
        try:
            if is_fresh:
                set_timers(thinking, waiting)
                bot.restart()
            set_timers(thinking, waiting)
            reply = {"answer": bot.choose(view)}
        except BotError as mistake:
            reply = {"mistake": str(mistake)}
        faulthandler.cancel_dump_traceback_later()
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, 0)


def set_timers(thinking: float, waiting: float) -> None:
    faulthandler.dump_traceback_later(waiting, exit=True, file=2)
    if sys.platform != "win32":  # Windows has no timer of work done, so the clock must do
        faulthandler.register(signal.SIGPROF, file=2, chain=True)
        signal.setitimer(signal.ITIMER_PROF, thinking)


if __name__ == "__main__":
    try:
        serve(Path(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]))
    finally:
        os._exit(0)  # do not wait for any threads that the bot has started
