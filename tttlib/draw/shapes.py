"""The SVG shapes of each kind of sketch. A cell is 40 units wide."""

from collections.abc import Sequence
from html import escape
from unicodedata import east_asian_width

from tttlib.draw.picture import COLOUR, DISC, FRAME, GRID, HIGHLIGHT, INK, ON_DISC, PAPER, PEBBLE
from tttlib.draw.sketch import STONE, Sketch

LETTER, LINE = 8, 18  # the room that a letter of a text takes

Drawing = tuple[list[str], int, int]  # the shapes, their width and their height


def grid(sketch: Sketch) -> Drawing:
    """Noughts and crosses."""
    rows, cols, centres = sketch.rows, sketch.cols, _centres(sketch)
    rules = [f"M{40 * n} 0v{40 * rows}" for n in range(1, cols)]
    rules += [f"M0 {40 * n}h{40 * cols}" for n in range(1, rows)]
    parts = [_highlight(*centres[cell]) for [cell] in sketch.marked]
    parts.append(f'<path d="{"".join(rules)}" stroke="{GRID}" stroke-width="1.5"/>')
    parts += [_mark(*centres[cell], mark) for cell, mark in enumerate(sketch.cells)]
    parts += _strike(sketch.line, centres, 2.5)
    parts += [_label(*centres[n], label, sketch.cells[n]) for n, label in sketch.labels.items()]
    return parts, 40 * cols, 40 * rows


def discs(sketch: Sketch) -> Drawing:
    """Discs in a frame, over the numbers of the columns."""
    width, height, centres = 40 * sketch.cols, 40 * sketch.rows, _centres(sketch)
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="{FRAME}"/>']
    parts += [_highlight(*centres[cell], 19) for [cell] in sketch.marked]
    for (x, y), mark in zip(centres, sketch.cells, strict=True):
        parts.append(f'<circle cx="{x}" cy="{y}" r="15" fill="{DISC[mark]}" stroke="{PAPER}"/>')
    for cell in sketch.line or ():
        x, y = centres[cell]
        parts.append(f'<circle cx="{x}" cy="{y}" r="17" fill="none" {_pen(INK, 5)}/>')
    for cell, ((x, y), mark) in enumerate(zip(centres, sketch.cells, strict=True)):
        if label := sketch.labels.get(cell, mark.strip(".")):
            parts.append(text(x, y + 5, label, 15 if len(label) < 4 else 11, ON_DISC[mark]))
    parts += [text(40 * col + 20, height + 17, col, 15) for col in range(sketch.cols)]
    return parts, width, height + 20


def heaps(sketch: Sketch) -> Drawing:
    """A row of stones for each heap, after its number."""
    centres = [(x + 30, y) for x, y in _centres(sketch)]
    parts = [text(12, 40 * heap + 26, f"{heap}:", 17) for heap in range(sketch.rows)]
    for taken in sorted(sketch.marked, key=len, reverse=True):
        parts.append(_highlight(*centres[taken[0]], 18, len(taken)))
    for cell, ((x, y), mark) in enumerate(zip(centres, sketch.cells, strict=True)):
        if mark == STONE:
            parts.append(f'<circle cx="{x}" cy="{y}" r="15" fill="{PEBBLE}"/>')
        elif mark == ".":
            parts.append(f'<circle cx="{x}" cy="{y}" r="5" fill="none" {_pen(GRID, 1.5)}/>')
        if label := sketch.labels.get(cell):
            parts.append(text(x, y + 5, label, 15 if len(label) < 4 else 11, PAPER))
    return parts, 40 * sketch.cols + 30, 40 * sketch.rows


def lines(sketch: Sketch) -> Drawing:
    """A text, with its spaces kept."""
    width = LETTER * max(map(_letters, sketch.cells)) + 8
    parts = [_box(0, LINE * line, width, LINE) for [line] in sketch.marked]
    parts.append('<g font-family="monospace" text-anchor="start" style="white-space:pre">')
    for number, line in enumerate(sketch.cells):
        parts.append(text(4, LINE * number + 13, line.replace(" ", "\N{NO-BREAK SPACE}"), 13))
    return [*parts, "</g>"], width, LINE * sketch.rows


def text(x: int, y: int, words: object, size: int, colour: str = INK) -> str:
    """Some words, which stay words whatever is in them."""
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{escape(str(words))}</text>'


def _centres(sketch: Sketch) -> list[tuple[int, int]]:
    return [(40 * c + 20, 40 * r + 20) for r in range(sketch.rows) for c in range(sketch.cols)]


def _letters(line: str) -> int:
    """An emoji or a Chinese character takes the room of two letters, or a little more."""
    return round(sum(2.2 if east_asian_width(letter) in "WF" else 1 for letter in line))


def _pen(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}"'


def _strike(line: Sequence[int] | None, centres: list[tuple[int, int]], width: float) -> list[str]:
    if not line:
        return []
    (x1, y1), (x2, y2) = centres[line[0]], centres[line[-1]]
    return [f'<path d="M{x1} {y1}L{x2} {y2}" {_pen(INK, width)}/>']


def _label(x: int, y: int, label: str, mark: str) -> str:
    """In the middle of an empty cell, or on a small patch in the corner of a taken one."""
    if mark == ".":
        return text(x, y + 5, label, 14 if len(label) < 4 else 11)
    patch = f'<circle cx="{x + 12}" cy="{y + 12}" r="7" fill="{PAPER}"/>'
    return patch + text(x + 12, y + 16, label, 11)


def _highlight(x: int, y: int, reach: int = 17, cells: int = 1) -> str:
    return _box(x - reach, y - reach, 2 * reach + 40 * (cells - 1), 2 * reach)


def _box(x: int, y: int, width: int, height: int) -> str:
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" rx="4"'
    return f'<rect {box} fill="{HIGHLIGHT}" stroke="#8a7a00" stroke-dasharray="3"/>'


def _mark(x: int, y: int, mark: str) -> str:
    if mark not in COLOUR:
        return "" if mark == "." else text(x, y + 7, mark, 20)
    pen = f'{_pen(COLOUR[mark], 4)} fill="none"'
    if mark == "X":
        return f'<path d="M{x - 10} {y - 10}l20 20m0-20l-20 20" {pen}/>'
    return f'<circle cx="{x}" cy="{y}" r="11" {pen}/>'
