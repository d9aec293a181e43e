"""Find the rows and cells in a board that was typed or pasted as text.

Some characters have two jobs. A space is a blank, a gap or an indent, and a separator at the edge
is a border or has a blank beyond it. So a text has a list of readings, the most literal first.
"""

import re
from collections.abc import Sequence, Sized
from itertools import groupby, product
from math import isqrt

CELL = re.compile(r".?|-1")
SEPARATOR = re.compile(r"[|,;/]")
EMPTY_HEADER = re.compile(r"[| ]+\n[-:| ]+\n[^-]*")  # of a Markdown table: a row, or none
RULE = re.compile(r"[-_=+:| \u2500-\u257f]+")  # the range holds the box-drawing characters
ADVICE = "Write . for each blank and / between the rows."
PLACES = list(product(range(25), (1, 2)))  # of the first cell in a line, and the step to the next

Rows = Sequence[Sequence[str]]  # a blank that is not written out is "" or " "
Size = tuple[int, int]  # rows and columns


def split_text(text: str, size: Size | None) -> list[Rows]:
    """The ways to split upper-case text into rows of symbols.

    >>> split_text("X O . | . X . | . . .", None)
    [[['X', 'O', '.'], ['.', 'X', '.'], ['.', '.', '.']]]
    """
    lines = text.split("\n")
    if len(lines) > 3 and lines[-1].isspace() and not _is_even(list(filter(None, lines))):
        indent = lines[-1] if all(ln.startswith(lines[-1]) for ln in lines if ln.strip()) else ""
        lines = [line.removeprefix(indent) for line in lines[:-1]] + [""]  # closing triple quotes
    rows = list(filter(None, lines))
    if len(lines) > 2 and re.fullmatch("[XO0 \n]*", text) and not _has_blanks(text):
        return fold(_untrimmed(lines, size or (3, 3)), size)
    rows = rows if _is_even(rows) else list(filter(str.strip, rows))
    return fold(split_rows(rows) if len(rows) > 1 else _split_line("".join(rows), size), size)


def fold(readings: list[Rows], size: Size | None) -> list[Rows]:
    """Cut one run of cells into rows: of the given size, or else a square, or else any oblong."""
    if len(readings[0]) > 1:
        return readings
    runs = [[cell for row in rows for cell in row] for rows in readings]
    sizes, count = [size or (isqrt(len(run)),) * 2 for run in runs], len(runs[0])
    cuts = [(run, s[1]) for run, s in zip(runs, sizes, strict=True) if 0 < len(run) == s[0] * s[1]]
    cuts = cuts or [(runs[0], cols) for cols in range(3, count // 3 + 1) if count % cols == 0]
    if not cuts:
        raise ValueError(f"Found {count} cells, but an ordinary board has 9. {ADVICE}")
    return [[run[at : at + cols] for at in range(0, len(run), cols)] for run, cols in cuts]


def split_rows(lines: list[str]) -> list[Rows]:
    """The ways to split each line into the symbols of one row."""
    rows = _without_rules([ln.removesuffix("/") if ln.count("/") == 1 else ln for ln in lines])
    if any(map(SEPARATOR.search, rows)):
        is_ruled = len(rows) < len(lines)
        indent = min(len(line) - len(line.lstrip()) for line in lines) if is_ruled else 0
        tables = _tables([row[indent:] for row in rows], is_ruled)
        return tables + [each[1:] for each in tables if EMPTY_HEADER.fullmatch("\n".join(lines))]
    if not _has_blanks("".join(rows)):
        return _spaced(rows)
    symbols = [_symbols(row) for row in rows]
    return [symbols] if _is_even(symbols) or not _is_even(rows) else [rows]  # dots and spaces


def _split_line(line: str, size: Size | None) -> list[Rows]:
    """The ways to split a board that is all on one line."""
    if kinds := sorted(dict.fromkeys(SEPARATOR.findall(line)), key=line.count):
        parts = line.split(kinds[0])  # of two kinds of separator, the rarer parts the rows
        are_rows = _is_even(parts) and len(parts[0]) > 3
        is_padded = len(parts) >= 9 and not are_rows
        if len(kinds) == 1 and all(CELL.fullmatch(p.strip() if is_padded else p) for p in parts):
            return _tables([line], is_ruled=False)
        rows = re.split(r"(?<=[^ |,;/]) +(?=[^ |,;/])", line)  # as in "X,O,. .,X,. .,.,."
        is_spaced = len(kinds) == 1 < len(rows) and all(row.count(kinds[0]) > 1 for row in rows)
        is_spaced &= all(CELL.fullmatch(c.strip()) for row in rows for c in row.split(kinds[0]))
        is_spaced &= not are_rows
        return split_rows(rows if is_spaced else line.strip(kinds[0]).split(kinds[0]))
    words, cells = line.split(), size[0] * size[1] if size else 9
    has_gaps = len(words) > 1 and all(map(CELL.fullmatch, words))
    is_bigger = len(line) in (16, 25) and len(words) != cells and not _has_blanks(line)
    if len(line) == cells or is_bigger:  # each space is a blank
        could_be_a_row = has_gaps and _has_blanks(line) and line == " ".join(words)
        return fold([[line]], size) + [[words]] * could_be_a_row
    if _is_even(words) and len(words[0]) > 2 and len(words) > 1:
        return [words]
    if len(words) > 1 and (len(words) < cells or not has_gaps):
        raise ValueError(f"Ambiguous: spaces could be blanks or gaps in {line[:60]!r}. {ADVICE}")
    return [[_symbols(line) if len(words) > 1 or _has_blanks(line) else line]]


def _tables(lines: list[str], is_ruled: bool) -> list[Rows]:
    """Split at the separators. An empty edge may be a column of blanks, or a border."""
    fields = [SEPARATOR.split(line) for line in lines]
    rows = [[field.strip() for field in row] for row in fields]
    bare = [list(filter(None, row)) for row in rows if any(row) or not is_ruled]
    if _has_blanks("".join(lines)) and _is_even(bare) and len(bare[0]) >= len(rows[0]) - 2:
        return [bare]  # the blanks are written out, so an empty field is not one
    width = min((len(field) for row in fields for field in row[1:-1]), default=0)
    cell_widths = range(width - (width > 1), width + 1)  # at an edge, a cell may lack a margin
    ends_in_a_cell = "|" in lines[0] and 0 < cell_widths[0] <= len(fields[0][-1])
    if ends_in_a_cell or any(row[-1] for row in rows):
        return [rows]
    if all(re.fullmatch(r"\|[^|]{3,}\|", line) for line in lines):  # one column, or a frame
        return [rows, [line[1:-1] for line in lines]]
    open_ended, boxed = [rows, [row[:-1] for row in rows]], [row[1:-1] for row in rows]
    if "|" not in lines[0] or any(row[0] for row in rows) or len(boxed[0]) < 3:
        return [*open_ended]
    return [*open_ended, boxed] if len(fields[0][0]) in cell_widths else [boxed]


def _spaced(lines: list[str]) -> list[Rows]:
    """Split lines whose blanks, if they have any, are spaces."""
    marks = [_symbols(line) for line in lines]
    is_full = _is_even(marks) and all(len(row) > 2 and " " not in row for row in marks)
    is_aligned = len({re.sub(r"\S", "X", line) for line in lines}) == 1 or not _is_even(lines)
    if is_full and is_aligned and not re.search(r"\S  +\S", "\n".join(lines)):
        return [marks]  # no cell is blank
    return (_is_even(lines) and _cuts(lines)) or [lines]


def _untrimmed(lines: list[str], size: Size) -> list[Rows]:
    """The same, if the first or last line may be spare, and an editor may have trimmed them all."""
    (rows, cols), whole = size, list(filter(None, lines))
    body = "\n".join(lines).strip("\n").split("\n")
    literal = _spaced(whole if len(whole) > 2 and body[::2] == whole else body)
    readings = literal if len(literal[0]) > 1 and _is_even(literal[0]) else []
    is_complete = (len(literal[0]), len(literal[0][0])) == size or " \n" in "\n".join([*body, ""])
    for at in (0, 1) if whole and not (readings and is_complete) else ():
        frame = [line.ljust(max(cols, *map(len, whole))) for line in lines[at : at + rows]]
        if len(lines) - at in (rows, rows + 1) and _marks(frame) == _marks(whole):
            readings += [frame, *_cuts(frame, cols)]
    return readings or literal


def _cuts(lines: list[str], cols: int = 0) -> list[Rows]:
    """The ways to take evenly spaced columns that lose no mark. `cols` fixes how many."""
    cuts = ([ln[at::step].ljust(cols)[: cols or None] for ln in lines] for at, step in PLACES)
    return [rows for rows in cuts if rows[0] and _marks(rows) == _marks(lines)]


def _marks(lines: list[str]) -> str:
    return "".join(lines).replace(" ", "")


def _without_rules(lines: list[str]) -> list[str]:
    """Drop the ruled lines of a drawn grid, but not a row whose blanks are dashes."""
    ruled = {line for line in lines if RULE.fullmatch(line) and line.strip("| ")}
    longest = max(len(_symbols(line)) for line in set(lines) - ruled or lines)
    too_long = rf"[^-_ ]|^( *\S){{{longest + 1}}}"
    unlike_a_row = r"[^-_| ]|--|^[^|]*$" if "|" in "".join(lines) else too_long
    rows = [line for line in lines if not (line in ruled and re.search(unlike_a_row, line))]
    for dash in "-_":  # a line of dashes is a rule too, if the other rows have no use for them
        rest = [row for row in rows if dash not in row or row.strip(dash + "| ")]
        cells = "/".join(map(str.strip, rest))
        is_between = rest in (rows[::2], rows[1::2]) or _has_blanks(cells) or "|   " in cells
        rows = rest if len(rest) > 2 and dash not in cells and is_between else rows
    bands = [list(band) for is_row, band in groupby(lines, set(rows).__contains__) if is_row]
    if len(bands) > 2 and all(len(b) > 1 and not "".join(b[::2]).strip("| ") for b in bands):
        rows = [band[1] for band in bands]  # tall cells, with a spare line above and below
    return [re.sub(r"_+([XO0]?)_+", r" \1 ", row) if "_|_" in row else row for row in rows]


def _symbols(row: str) -> Sequence[str]:
    return (row.split() if all(map(CELL.fullmatch, row.split())) else row.strip()) or row


def _has_blanks(text: str) -> bool:
    return bool(re.search("[._B-]", text)) or ("0" in text and "X" not in text)  # as in an id


def _is_even(rows: Sequence[Sized]) -> bool:
    return len(set(map(len, rows))) == 1
