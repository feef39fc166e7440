"""Stop code that never ends or that fills the memory, and say which line it was running.

Time is the processor's time, which other programs on a busy computer do not use up.
"""

import ctypes
import faulthandler
import json
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, process_time, sleep
from typing import NoReturn

from classroom.running import advice, inside

if sys.platform != "win32":
    import resource

PAUSE_SECONDS = 0.02  # an endless loop can fill about 20 MB in this time
GRACE_SECONDS = 2  # for code that does not stop when it is told to
CLOCK_SECONDS = 30  # the least that code may wait, without using the processor
SLOWEST = 10  # a busy computer may take this many seconds to give us one
MEGABYTE = 1_000_000
HAS_WORK_TIMER = hasattr(signal, "SIGPROF")  # Windows has none
WAITING = "It waited too long for something, such as a key, a lock or a very busy computer."


@dataclass
class Limit:
    seconds: float
    thread: int
    work_ends: float
    clock_ends: float


class Watchdog:
    def __init__(self) -> None:
        self.limits: list[Limit] = []  # only the last one counts
        self.is_started = False

    def start(self, file: Path, megabytes: int, stop_file: Path) -> None:
        self.file, self.stop_file, self.is_started = file, stop_file, True
        self.first_bytes, self.room = peak_bytes(), megabytes * MEGABYTE
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, file=2, chain=True)
        if sys.platform == "linux":  # one huge list is made before we can look, so refuse it
            most = (2 * megabytes + 4000) * MEGABYTE  # threads ask for much more than they use
            if resource.getrlimit(resource.RLIMIT_DATA)[1] == resource.RLIM_INFINITY:
                resource.setrlimit(resource.RLIMIT_DATA, (most, most))
        threading.Thread(target=self.watch, daemon=True).start()

    def is_worn_out(self) -> bool:
        """Each game may leave memory behind, so after this the next one needs a new process."""
        return peak_bytes() > self.first_bytes + self.room / 3

    @contextmanager
    def limit(self, seconds: float) -> Iterator[None]:
        """Raise EndlessLoopError in this block if it works for longer than this."""
        clock_ends = monotonic() + by_the_clock(seconds)
        depth = len(self.limits)
        self.limits.append(
            Limit(seconds, threading.get_ident(), process_time() + seconds, clock_ends)
        )
        self.wind_up(seconds)
        try:
            yield
        finally:
            del self.limits[depth:]

    def allow_more(self, seconds: float) -> None:
        for limit in self.limits[-1:]:
            limit.work_ends += seconds
            limit.clock_ends += SLOWEST * seconds

    def watch(self) -> None:
        now = monotonic()
        while True:
            sleep(PAUSE_SECONDS)
            before, now = now, monotonic()
            if now - before > 1:  # the whole computer was paused, so the code was not waiting
                for each in [*self.limits]:
                    each.clock_ends += now - before
            limit = next(iter(self.limits[-1:]), None)
            self.wind_up(limit.seconds if limit else CLOCK_SECONDS)
            if not HAS_WORK_TIMER:  # so the clock must do the job of wind_up()
                patience = by_the_clock(limit.seconds if limit else 0)
                faulthandler.dump_traceback_later(patience, exit=True, file=2)
            if peak_bytes() > self.first_bytes + self.room:
                self.stop(advice.FULL, limit, is_own_fault=True)
            if limit is None:
                continue
            if process_time() > limit.work_ends + GRACE_SECONDS:  # a bare `except:` caught it
                self.stop(advice.ENDLESS, limit, is_own_fault=True)
            elif process_time() > limit.work_ends and self.limits[-1:] == [limit]:
                raise_in(limit.thread, advice.EndlessLoopError)
                sleep(0.2)  # time for it to stop
            elif now > limit.clock_ends:
                self.stop(WAITING, limit, is_own_fault=False)

    def stop(self, reason: str, limit: Limit | None, is_own_fault: bool) -> NoReturn:
        if limit:
            stack = traceback.extract_stack(sys._current_frames()[limit.thread])
            reason += advice.quote_last(advice.places_in(stack), self.file)
        self.stop_file.write_text(json.dumps([reason + inside.printed.summary(), is_own_fault]))
        inside.exit_now()

    def wind_up(self, seconds: float) -> None:
        """One huge sum, such as 9**9**9, stops every thread. Then this timer ends the process."""
        if sys.platform != "win32" and HAS_WORK_TIMER and self.is_started:
            signal.setitimer(signal.ITIMER_PROF, seconds + GRACE_SECONDS)


def by_the_clock(seconds: float) -> float:
    """How long we wait for this many seconds of work."""
    return max(CLOCK_SECONDS, SLOWEST * seconds)


def raise_in(thread: int, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def peak_bytes() -> int:
    """The most memory that this process has used."""
    if sys.platform == "win32":
        counters = (ctypes.c_size_t * 9)()  # Windows' PROCESS_MEMORY_COUNTERS
        read = ctypes.windll.psapi.GetProcessMemoryInfo
        read(ctypes.c_void_p(-1), counters, ctypes.sizeof(counters))
        return int(counters[1])
    else:  # noqa: RET505 - mypy needs it
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


watchdog = Watchdog()
