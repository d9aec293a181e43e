"""Find the faulty line of a wrong answer, by trying small edits of its own source."""

from tttlib.checks.locating.inquiry import locate

__all__ = ["locate"]
