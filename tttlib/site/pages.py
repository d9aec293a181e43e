"""Our own pages: the front page, the web manifest, and what we add to JupyterLab's page."""

import json
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import PurePosixPath

import jinja2

from tttlib import draw
from tttlib.course.cells import read_cells
from tttlib.draw.picture import COLOUR, PAPER
from tttlib.game import Board
from tttlib.site.contents import PAGES
from tttlib.site.icons import ANDROID

TITLE = "Game AI, from an empty board"
SHORT_TITLE = "Game AI"
SCRIPTS = (
    "zip.js",
    "download.js",
    "merging.js",
    "drafts.js",
    "storage.js",
    "saving.js",
    "kernels.js",
    "main.js",
)


@dataclass(frozen=True)
class Entry:
    """A notebook that the front page leads to, and its exercises if it has any."""

    title: str
    path: str
    exercises: str | None


def front_page(given: dict[str, bytes], needs_network: bool) -> bytes:
    """What the course is, and a way into each of its notebooks."""
    entries = _entries(given)
    picture = draw.board(Board.parse("X.O/.X./O.."), size=150).html
    return _render("index.html", entries=entries, picture=picture, needs_network=needs_network)


def lab_page(page: bytes, settings: dict[str, object]) -> bytes:
    """JupyterLab's page, with our title, icons and script. That script reads `settings`."""
    static = files("tttlib.site") / "static"
    script = "\n".join((static / name).read_text("utf-8") for name in SCRIPTS)
    ours = _render("lab.html", settings=settings, script=script)
    return page.replace(b"<title>JupyterLite</title>", b"").replace(b"</head>", ours + b"</head>")


def manifest() -> bytes:
    """What a phone needs to put the course on its home screen."""
    icons = [
        {"src": f"icon-{n}.png", "sizes": f"{n}x{n}", "type": "image/png", "purpose": purpose}
        for n in ANDROID
        for purpose in ("any", "maskable")
    ]
    names = {"name": TITLE, "short_name": SHORT_TITLE, "start_url": "./", "scope": "./"}
    # A standalone app on an iPhone has a storage of its own, and would not show the learner's work.
    look = {"display": "minimal-ui", "theme_color": COLOUR["X"], "background_color": PAPER}
    return json.dumps({**names, **look, "icons": icons}, indent=1).encode()


def _entries(given: dict[str, bytes]) -> list[Entry]:
    """The lessons, and exercises that belong to none, and then the other pages."""
    entries = []
    for name in sorted(given, key=lambda name: name in PAGES):
        path = PurePosixPath(name)
        lesson, exercises = f"lessons/{path.name}", f"exercises/{path.name}"
        if path.suffix == ".ipynb" and name == (lesson if lesson in given else exercises):
            has_exercises = name == lesson and exercises in given
            title = _title(given[name]) or path.stem
            entries.append(Entry(title, name, exercises if has_exercises else None))
    return entries


def _title(notebook: bytes) -> str:
    texts = (cell.source for cell in read_cells(notebook).cells if cell.kind == "markdown")
    heading = re.search(r"^# +(.+)", "\n".join(texts), re.M)
    return heading[1] if heading else ""


def _render(template: str, **values: object) -> bytes:
    loader = jinja2.PackageLoader("tttlib.site")
    templates = jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)
    return templates.get_template(template).render(title=TITLE, **values).encode()
