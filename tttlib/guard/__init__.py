"""Run anyone's code so that an accident cannot hang the notebook or harm their work."""

from tttlib.guard.errors import describe, message
from tttlib.guard.meter import TooSlow
from tttlib.guard.watch import SECONDS, Guard, guarded

__all__ = ["SECONDS", "Guard", "TooSlow", "describe", "guarded", "message"]
