"""A clock that counts frames. The sketch reads it through py5, time and datetime."""

import datetime
import sys
import time
from collections.abc import Callable
from types import ModuleType
from typing import Any

import py5

from classroom.testing.threads import Threads

GLANCE = 1e-6  # seconds that pass at each look at the clock, so that waiting for it ends
DATE_PARTS = "year", "month", "day", "hour", "minute", "second"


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
