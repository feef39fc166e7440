"""What a job uses inside the child process: its line to the runner, and what the code prints.

Each message is sent as its length, and then its bytes.
"""

import ctypes
import io
import os
import queue
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from typing import IO, Any, NoReturn

LENGTH_BYTES = 4
STOP_FILE = "stopped.json"  # in which a child that ends itself says why
DONE = b"done"  # the last message of a job that has finished


def write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(LENGTH_BYTES) + message)
    pipe.flush()


def read(pipe: IO[bytes]) -> bytes | None:
    """Wait for the next message. None means that the other process has ended."""
    length = int.from_bytes(pipe.read(LENGTH_BYTES))
    message = pipe.read(length)
    return message if length and len(message) == length else None


KEPT_BYTES = 100_000  # of what is printed
FLOOD_BYTES = 20_000

outbox: IO[bytes]
inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()


class Printed(io.RawIOBase):
    """Stands in for the screen, and keeps the end of what is printed."""

    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """Stay open, even if the student's code throws away sys.stdout."""

    def write(self, data: Any) -> int:
        self.kept += data
        del self.kept[:-KEPT_BYTES]
        return len(data)

    def take(self) -> str:
        """All that was printed since the last time."""
        text, self.kept = self.kept.decode(errors="replace"), bytearray()
        return text

    def summary(self) -> str:
        text = self.take()
        lines = text[-400:].strip().splitlines()[-5:]
        flood = " a lot of text. Is there a print() inside a loop? It ended with"
        heading = f"\n\nIt printed{flood * (len(text) > FLOOD_BYTES)}:"
        return "\n".join([heading, *lines]) if lines else ""


printed = Printed()


def connect() -> None:
    """Keep the two pipes for ourselves. The student's code gets no keyboard and no screen."""
    global outbox
    incoming, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    screen: Any = printed
    sys.stdout = io.TextIOWrapper(screen, "utf-8", "replace", write_through=True)
    sys.stderr = io.TextIOWrapper(screen, "utf-8", "replace", write_through=True)
    threading.Thread(target=listen, args=[incoming], daemon=True).start()


def listen(pipe: IO[bytes]) -> None:
    """The pipe closes when the runner ends, however it ends. Then we end too."""
    while message := read(pipe):
        inbox.put(message)
    exit_now()


def send(message: bytes) -> None:
    write(outbox, message)


def then_finish(job: Callable[..., object], *arguments: Any) -> NoReturn:
    """Do the job, and end the process. After an error of our own, py5 would leave it frozen."""
    try:
        job(*arguments)
        send(DONE)
    except BaseException:  # noqa: BLE001 - the runner shows the end of this
        traceback.print_exc(file=sys.__stderr__)
    exit_now()


def exit_now() -> NoReturn:
    """End this process, with its window, its threads and any program that it has started."""
    if sys.platform == "win32":  # there os._exit() lets each DLL tidy up, and can wait for ever
        ctypes.windll.kernel32.TerminateProcess(ctypes.c_void_p(-1), 0)
    else:
        os.killpg(0, signal.SIGKILL)
    os._exit(0)
