"""A sketch's own threads sleep by the sketch's clock, and wake between its frames."""

import threading
from collections.abc import Callable
from time import monotonic, sleep
from typing import Protocol

from classroom.running.watchdog import raise_in

TURN_SECONDS = 1.0  # by the real clock: how long a frame waits for a thread that has just woken
SHORTEST_SLEEP = 0.001
PAUSE = 0.0002


class HasTime(Protocol):
    seconds: float


class Threads:
    def __init__(self, clock: HasTime):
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
        me, alarm, began = threading.current_thread(), threading.Event(), monotonic()
        wakes_at = self.clock.seconds + max(seconds, SHORTEST_SLEEP)
        self.asleep[me] = wakes_at, alarm
        self.awake.discard(me)
        while not self.real_wait(alarm, 0.05) and not is_over():
            # A hook that waits for this thread, as join() does, would stop the clock for ever.
            since = self.busy_since
            if since and monotonic() - max(since, began) > seconds and monotonic() - since > 1:
                self.clock.seconds = max(self.clock.seconds, wakes_at)
                break
        self.asleep.pop(me, None)

    def run_until(self, end: float) -> None:
        """Wake each thread that is due, in turn, and let it work until it sleeps again."""
        while self.awake or self.asleep:
            deadline = monotonic() + TURN_SECONDS
            while any(thread.is_alive() for thread in [*self.awake]) and monotonic() < deadline:
                sleep(PAUSE)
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
