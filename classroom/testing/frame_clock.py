"""A clock that counts frames. The sketch reads it through py5, time and datetime.

The sketch's own threads sleep by this clock too, and wake between its frames.
"""

import datetime
import sys
import threading
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

import py5

from classroom.running.watchdog import raise_in

GLANCE = 1e-6  # seconds that pass at each look at the clock, so that waiting for it ends
DATE_PARTS = "year", "month", "day", "hour", "minute", "second"
TURN_SECONDS = 1.0  # by the real clock: how long a frame waits for a thread that has just woken
SHORTEST_SLEEP = 0.001
PAUSE = 0.0002


class FrameClock:
    def __init__(self, start: float):
        self.start, self.seconds, self.rate = start, 0.0, 60.0
        self.threads = Threads(self)
        self.replace_time()
        self.replace_datetime()
        for_py5: dict[str, Any] = {
            "millis": lambda _: int(1000 * self.read()),
            "frame_rate": lambda _, rate: setattr(self, "rate", rate if rate > 0 else 1),
            "get_frame_rate": lambda _: self.rate,
        }
        for name, function in (for_py5 | {part: date_part(part) for part in DATE_PARTS}).items():
            setattr(py5.Sketch, name, function)

    def restart(self) -> None:
        self.threads.end_all()
        self.seconds, self.rate = 0.0, 60.0

    def read(self) -> float:
        self.seconds += GLANCE
        return self.seconds

    def now(self) -> float:
        return self.start + self.read()

    def pass_time(self, seconds: float) -> None:
        end = self.seconds + seconds
        self.threads.run_until(end)
        self.seconds = max(end, self.seconds)

    def sleep(self, seconds: float) -> None:
        if self.threads.is_one_of_them():
            self.threads.sleep(seconds)
        else:
            self.pass_time(seconds)

    def replace_time(self) -> None:
        """Modules that are already loaded keep the real time module."""
        module = sys.modules["time"] = ModuleType("time")
        vars(module).update(vars(time), sleep=self.sleep)
        vars(sys.modules["py5.mixins.threads"])["time"] = module
        for name in "time", "monotonic", "perf_counter":
            setattr(module, name, self.now)
            setattr(module, f"{name}_ns", lambda: int(1e9 * self.now()))
        for name in "localtime", "gmtime", "ctime":
            setattr(module, name, self.now_by_default(getattr(time, name)))
        vars(module)["strftime"] = lambda form, when=None: time.strftime(
            form, when or time.localtime(self.now())
        )

    def now_by_default(self, function: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda when=None: function(self.now() if when is None else when)

    def replace_datetime(self) -> None:
        clock = self

        class Now(datetime.datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return cls.fromtimestamp(clock.now(), tz)

            @classmethod
            def utcnow(cls) -> Any:
                return cls.now(datetime.UTC).replace(tzinfo=None)

        module = sys.modules["datetime"] = ModuleType("datetime")
        vars(module).update(vars(datetime), datetime=Now)


def date_part(name: str) -> Any:
    return staticmethod(lambda: getattr(sys.modules["datetime"].datetime.now(), name))


class Threads:
    def __init__(self, clock: FrameClock):
        self.clock = clock
        self.all: set[threading.Thread] = set()
        self.awake: set[threading.Thread] = set()  # those that the next frame waits for
        self.asleep: dict[threading.Thread, tuple[float, threading.Event]] = {}
        self.busy_since: float | None = None  # when the running hook began, by the real clock
        self.real_wait = real_wait = threading.Event.wait
        real_start = threading.Thread.start

        def start(thread: threading.Thread) -> None:
            self.all.add(thread)
            self.awake.add(thread)
            real_start(thread)

        def wait(event: threading.Event, timeout: float | None = None) -> bool:
            """Timers, and py5's repeating threads, sleep by waiting for an event."""
            if timeout is None or not self.is_one_of_them() or event.is_set():
                return real_wait(event, timeout)
            self.sleep(timeout, event.is_set)
            return event.is_set()

        threading.Thread.start = start  # type: ignore[assignment, method-assign]
        threading.Event.wait = wait  # type: ignore[assignment, method-assign]

    def is_one_of_them(self) -> bool:
        return threading.current_thread() in self.all

    def sleep(self, seconds: float, is_over: Callable[[], bool] = lambda: False) -> None:
        me, alarm, began = threading.current_thread(), threading.Event(), time.monotonic()
        wakes_at = self.clock.seconds + max(seconds, SHORTEST_SLEEP)
        self.asleep[me] = wakes_at, alarm
        self.awake.discard(me)
        while not self.real_wait(alarm, 0.05) and not is_over():
            # A hook that waits for this thread, as join() does, would stop the clock for ever.
            since = self.busy_since
            if (
                since
                and time.monotonic() - max(since, began) > seconds
                and time.monotonic() - since > 1
            ):
                self.clock.seconds = max(self.clock.seconds, wakes_at)
                break
        self.asleep.pop(me, None)

    def run_until(self, end: float) -> None:
        """Wake each thread that is due, in turn, and let it work until it sleeps again."""
        while self.awake or self.asleep:
            deadline = time.monotonic() + TURN_SECONDS
            while (
                any(thread.is_alive() for thread in [*self.awake]) and time.monotonic() < deadline
            ):
                time.sleep(PAUSE)
            self.awake.clear()
            due = [(at, thread) for thread, (at, _) in [*self.asleep.items()] if at <= end]
            if not due:
                return
            at, thread = min(due, key=lambda pair: pair[0])
            self.clock.seconds = max(self.clock.seconds, at)
            self.awake.add(thread)
            if sleeper := self.asleep.pop(thread, None):
                sleeper[1].set()

    def end_all(self) -> None:
        for thread in self.all:
            if thread.is_alive() and thread.ident:
                raise_in(thread.ident, SystemExit)
        self.all, self.awake, self.asleep = set(), set(), {}
