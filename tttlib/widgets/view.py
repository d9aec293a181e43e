"""What all our widgets share. The kernel owns the state; the page draws it and reports clicks."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from tttlib.draw.picture import Picture
from tttlib.guard import describe

SHARED = ("common.js", "clicker.js", "board.js", "grid.js", "discs.js", "heaps.js", "text.js")


def asset(*names: str) -> str:
    """The text of some files in `static/`, joined. This is all the build step that we need."""
    folder = files("tttlib.widgets") / "static"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def script(builder: str, *names: str) -> str:
    """A widget's JavaScript: the shared files, its own, and the function that builds its page."""
    return asset(*SHARED, *names) + f"\nexport default view({builder});\n"


class View(anywidget.AnyWidget):
    """A widget whose page sends actions such as {"do": "undo"}, each handled by `on_undo`."""

    _css = asset("style.css", "game.css", "boards.css", "views.css")
    state: Any = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.error: BaseException | None = None  # shown until the next action
        self.on_msg(lambda _, message, __: self.act(**message))

    def act(self, do: str, **arguments: Any) -> None:
        """Carry out one action, as if it had been clicked, and redraw."""
        try:
            handler = getattr(self, f"on_{do}")
            if self.allows(do, arguments):
                self.error = None
                handler(**arguments)
        except Exception as error:  # Jupyter would hide it in a log that nobody reads
            self.error = error
        self.refresh()

    def allows(self, action: str, arguments: dict[str, Any]) -> bool:
        """Should this action be carried out now? One that is not changes nothing."""
        return True

    def refresh(self) -> None:
        """Send the present state to the page."""
        state = self.snapshot()
        self.state = state | {"error": describe(self.error) if self.error else ""}

    def snapshot(self) -> dict[str, Any]:
        """All that the page needs in order to draw, as plain data."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """What a saved notebook shows in this widget's place."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        picture = self.picture()
        note = "<p><em>This is a picture. Run the cell to bring it to life.</em></p>"
        return data | {"text/html": picture.html + note, "text/plain": picture.text}, metadata
