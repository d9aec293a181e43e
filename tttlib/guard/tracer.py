"""Report the steps of code that has no source to add them to. This is several times slower."""

import dis
import sys
from functools import lru_cache
from types import FrameType
from typing import Any

from tttlib.guard.errors import is_users
from tttlib.guard.meter import Meter, Stop


class Tracer:
    """Counts each call, and each line of those functions of the user's that have a loop."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """For `sys.settrace`."""
        if event == "call" and not is_users(frame.f_code.co_filename):
            return None
        meter = self._meter
        try:
            if event in ("line", "call"):
                meter.step()
            elif event == "exception" and issubclass(argument[0], KeyboardInterrupt):
                meter.stop(argument[1])
        except (Stop, KeyboardInterrupt) as stop:
            frame.f_trace = _Rearm(self, frame)
            meter.stop(meter.reason or stop)
        return self.on_event if event == "call" and _has_a_loop(frame.f_code.co_code) else None


@lru_cache(maxsize=1000)
def _has_a_loop(bytecode: bytes) -> bool:
    return any("BACKWARD" in dis.opname[step] for step in bytecode[::2])


class _Rearm:
    """Python drops a tracer that raises, and with it the frame's `f_trace`. This puts both back."""

    def __init__(self, tracer: Tracer, frame: FrameType) -> None:
        self._tracer, self._frame = tracer, frame

    def __call__(self, *event: object) -> None:
        """Never called: it is dropped first."""

    def __del__(self) -> None:
        sys.settrace(self._tracer.on_event)
        self._frame.f_trace = self._tracer.on_event
