"""A progress bar that suits where it runs, and leaves nothing behind."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from tttlib.guard.watch import is_guarding, report_work

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

Advance = Callable[[int], object]  # call it with the number of steps just done


def in_notebook() -> bool:
    """Is this code running in a Jupyter kernel?"""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def progress_bar(total: int | None, label: str, unit: str) -> Iterator[Any]:
    """Show a tqdm bar in a notebook or a terminal, and nothing elsewhere. Call its `update`.

    Code that runs under the guard, for a widget or a check, shows none. Its progress goes to the
    guard instead, which is how that can stop a long job of the library's.
    """
    if is_guarding():
        yield SimpleNamespace(update=report_work)
        return
    settings: dict[str, Any] = {"total": total, "desc": label, "unit": f" {unit}", "leave": False}
    if not in_notebook():
        from tqdm import tqdm

        with tqdm(**settings, delay=0.5, disable=None) as bar:
            yield bar
        return

    from IPython.display import display
    from tqdm.notebook import tqdm as notebook_tqdm

    live: Any = notebook_tqdm(**settings, display=False)
    # Show the widget alone. Its text form holds timings, which must not be saved in a lesson.
    view = {"model_id": live.container.model_id, "version_major": 2, "version_minor": 0}
    display({WIDGET_VIEW: view}, raw=True)
    live.displayed = True
    try:
        yield live
    finally:
        live.close()
        live.container.close()


@contextmanager
def progress_if(is_long: bool, total: int | None, label: str, unit: str) -> Iterator[Advance]:
    """Give a function that moves a progress bar on, or does nothing if the job is short."""
    if is_long:
        with progress_bar(total, label, unit) as bar:
            yield bar.update
    else:
        yield report_work


def counted(total: int, label: str, unit: str, is_long: bool) -> Iterator[int]:
    """The same as `range(total)`, with a progress bar if the job is long."""
    with progress_if(is_long, total, label, unit) as advance:
        for number in range(total):
            yield number
            advance(1)
