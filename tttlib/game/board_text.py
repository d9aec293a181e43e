"""Find the rows and cells in a board that was typed or pasted as text.

Some characters have two jobs. A space is a blank, a gap or an indent; a dash is a blank or part
of a ruled line; a bar parts cells or rows, or draws the border. Where that leaves several
readings, they are ranked, and `_choose` takes the likeliest or names the doubt.
"""

import re
from collections.abc import Sequence, Sized
from itertools import groupby, product

CELL = re.compile(r".?|-1")
SEPARATOR = re.compile(r"[|,;/]")
RULE = re.compile(r"[-_=+:| \u2500-\u257f]+")  # the range holds the box-drawing characters
INDENTS = range(25)
SPACES = "the spaces could be gaps, blanks or an indent"
EDGE = "the empty edge could be a column or a border"
ADVICE = "Write . for each blank and / between the rows."

Rows = Sequence[Sequence[str]]  # a blank that is not written out is "" or " "


def split_text(text: str) -> Rows:
    """Split upper-case text into rows of symbols. With no sign of rows, there is one long row.

    >>> split_text("X O . | . X . | . . .")
    [['X', 'O', '.'], ['.', 'X', '.'], ['.', '.', '.']]
    """
    lines = text.split("\n")
    if len(lines) > 3 and lines[-1].isspace() and not _is_even(list(filter(None, lines))):
        indent = lines[-1] if all(ln.startswith(lines[-1]) for ln in lines if ln.strip()) else ""
        lines = [line.removeprefix(indent) for line in lines[:-1]] + [""]  # closing triple quotes
    rows = list(filter(None, lines))
    if len(lines) > 2 and re.fullmatch("[XO0 \n]*", text) and not _has_blanks(text):
        rows = _untrimmed(lines)
    elif not _is_even(rows):
        rows = list(filter(str.strip, rows))
    return split_rows(rows, INDENTS) if len(rows) > 1 else _split_line("".join(rows))


def split_rows(lines: list[str], indents: range = INDENTS[::4]) -> Rows:
    """Split each line into the symbols of one row."""
    rows = _without_rules([ln.removesuffix("/") if ln.count("/") == 1 else ln for ln in lines])
    if any(map(SEPARATOR.search, rows)):
        return _table(rows, is_ruled=len(rows) < len(lines))
    if not _has_blanks("".join(rows)):
        return _spaced(rows, indents)
    is_mixed = _is_square(rows) and not _is_even([row.strip() for row in rows])  # dots and spaces
    return rows if is_mixed else [_symbols(row) for row in rows]


def _choose(doubt: str, *ranks: Sequence[Rows]) -> Rows:
    """The reading in the first rank that has any. Two different ones there are an error."""
    readings = next(filter(None, ranks))
    shown = {"/".join("".join(c.strip() or "." for c in row) for row in rows) for rows in readings}
    if len(shown) > 1:
        either = " or ".join(text[:60] for text in sorted(shown)[:4])
        raise ValueError(f"Ambiguous: {doubt}, giving {either}. {ADVICE}")
    return readings[0]


def _split_line(line: str) -> Rows:
    """Split a board that is all on one line."""
    if kinds := sorted(dict.fromkeys(SEPARATOR.findall(line)), key=line.count):
        parts = line.split(kinds[0])  # of two kinds of separator, the rarer parts the rows
        is_padded = len(parts) >= 9 and not (_is_even(parts) and len(parts[0]) > 3)
        if len(kinds) == 1 and all(CELL.fullmatch(p.strip() if is_padded else p) for p in parts):
            return _table([line], is_ruled=False)
        rows = re.split(r"(?<=[^ |,;/]) +(?=[^ |,;/])", line)  # as in "X,O,. .,X,. .,.,."
        is_spaced = len(kinds) == 1 < len(rows) and all(row.count(kinds[0]) > 1 for row in rows)
        return split_rows(rows if is_spaced else line.strip(kinds[0]).split(kinds[0]))
    words = line.split()
    if len(line) == 9 or (len(line) in (16, 25) and len(words) != 9 and not _has_blanks(line)):
        return [line]
    if _is_even(words) and len(words[0]) > 2 and len(words) > 1:
        return words
    if len(words) > 1 and (len(words) < 9 or not all(map(CELL.fullmatch, words))):
        raise ValueError(f"Ambiguous: spaces could be blanks or gaps in {line[:60]!r}. {ADVICE}")
    return [_symbols(line) if len(words) > 1 or _has_blanks(line) else line]


def _table(lines: list[str], is_ruled: bool) -> Rows:
    """Split at the separators. An empty edge is a column of blanks, or else a border."""
    fields = [SEPARATOR.split(line) for line in lines]
    rows = [[field.strip() for field in row] for row in fields]
    bare = [list(filter(None, row)) for row in rows if any(row) or not is_ruled]
    if _has_blanks("".join(lines)) and _is_even(bare) and len(bare[0]) >= len(rows[0]) - 2:
        return bare  # the blanks are written out, so an empty field is not one
    if any(row[-1] for row in rows) or (len(rows) == 1 and len(rows[0]) in (9, 16, 25)):
        return rows
    has_bars, indent, boxed = "|" in lines[0], len(fields[0][0]), [row[1:-1] for row in rows]
    width = min((len(field) for row in fields for field in row[1:-1]), default=0)
    is_thin = len(fields[0][-1]) < width - (has_bars and width > 1)  # trimmed, or not a cell
    readings = [rows, [row[:-1] for row in rows]] if is_thin and not is_ruled else [rows]
    if has_bars and len(rows[0]) > 4 and not any(row[0] for row in rows) and (is_thin or not width):
        if len(rows) == 1 or (width and indent % (4 if _is_square(rows) else 2) == 0):
            return boxed
        readings.append(boxed)
    if all(re.fullmatch(r"\|[^|]{3,}\|", line) for line in lines):  # a frame, or one column
        return _choose(EDGE, [rows, boxed])
    likely = [each for each in readings if not has_bars or each in (rows, boxed)]  # no half border
    return _choose(EDGE, list(filter(_is_square, readings)), likely)


def _spaced(lines: list[str], indents: range) -> Rows:
    """Split rows whose blanks, if they have any, are spaces."""
    marks = [_symbols(line) for line in lines]
    is_full = _is_even(marks) and all(len(row) > 2 and " " not in row for row in marks)
    if not _is_even(lines):
        return marks if is_full and not re.search(r"\S   +\S", "\n".join(lines)) else lines
    full = [marks] if is_full and len({re.sub(r"\S", "X", line) for line in lines}) == 1 else []
    flush, usual = [lines, *_cuts([lines], [0], [2])], [at for at in indents[1:] if at % 2 == 0]
    indented = _cuts([lines], usual, [1]) + _cuts([lines], INDENTS[4::4], [2])
    rare = _cuts([lines], indents, [1, 2, 3]) if len(lines) == 3 else []
    return _choose(
        SPACES,
        full if lines[0] == " ".join(marks[0]) else [],
        list(filter(_is_square, flush)) or full,
        list(filter(_is_square, indented)) if len(lines) == 3 else [],
        [*flush, *indented, *filter(_is_square, rare)],
    )


def _untrimmed(lines: list[str]) -> list[str]:
    """Drop spare lines, and put back the spaces that an editor trims from the rows of a 3x3."""
    body, whole = lines[not lines[0] : len(lines) - (not lines[-1])], list(filter(None, lines))
    frames = [lines[at : at + 3] for at in (0, 1) if len(lines) - at in (3, 4)]
    frames = [frame for frame in frames if list(filter(None, frame)) == whole]
    is_printed = len(lines[0]) == 5 and body == whole  # three cells and two gaps
    if _is_even(whole) and (is_printed or any(row.endswith(" ") for row in whole)):  # not trimmed
        if body == whole and (len(body) > 2 or len(body[0]) > 3):
            return body
        if len(frames) == 1:
            return [line.ljust(max(3, len(whole[0]))) for line in frames[0]]
    flush, indented = _cuts(frames, [0], [1], 3), _cuts(frames, INDENTS[1:], [1], 3)
    gapped = _cuts(frames, INDENTS[::4], [2], 3)
    if not whole or not (flush or gapped or _cuts(frames, INDENTS[2:], [1], 3)):
        return whole if len(whole) < 2 or _is_square(whole) or body[::2] == whole else body
    usual = indented if indented == _cuts(frames, INDENTS[4::4], [1], 3) else []
    return list(map("".join, _choose(SPACES, flush, usual, indented + gapped)))


def _cuts(frames: Rows, starts: Sequence[int], steps: list[int], cols: int = 0) -> list[Rows]:
    """The ways to take evenly spaced columns that lose no mark. `cols` fixes how many."""
    found: list[Rows] = []
    for lines, start, step in product(frames, starts, steps):
        rows = [line[start::step].ljust(cols)[: cols or None] for line in lines]
        if len(rows[0]) > 2 and "".join(rows).replace(" ", "") == "".join(lines).replace(" ", ""):
            found.append(rows)
    return found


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


def _is_square(rows: Sequence[Sized]) -> bool:
    return len(rows) > 2 and all(len(row) == len(rows) for row in rows)
