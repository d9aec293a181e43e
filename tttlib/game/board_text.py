"""Find the rows and cells in a board that was typed or pasted as text.

The difficulty is that some characters have two jobs. A space is a blank, a gap or an indent;
a dash is a blank or part of a ruled line; a bar parts cells or rows, or draws the border.
"""

import re

BLANKS = ".-_B"
SEPARATOR = re.compile(r"[|,;/]")
BOX_BARS = str.maketrans("│┃║", "|||")
RULED_LINE = re.compile(r"[-_=+|: \u2500-\u257f]+")  # the range holds the box-drawing characters
ONLY_IN_RULED_LINES = re.compile(r"[=+:\u2500-\u257f]")

Rows = list[list[str]]


def split_text(text: str) -> Rows:
    """Split upper-case text into rows of symbols. With no sign of rows, there is one long row.

    >>> split_text("X O . | . X . | . . .")
    [['X', 'O', '.'], ['.', 'X', '.'], ['.', '.', '.']]
    """
    lines = _without_tabs(re.split(r"\r\n|\r|\n", text.translate(BOX_BARS)))
    written = [line for line in lines if line.strip()]
    if len(lines) >= 3 and _is_marks_and_spaces(lines) and (rows := _spaced_rows(lines)):
        return rows
    if len(written) <= 1:
        return _split_line(written[0] if written else max(lines, key=len))
    written = _without_ruled_lines(written)
    if all("|" in line for line in written):
        written = [re.sub(r"_+([XO0]?)_+", r" \1 ", line) for line in written]  # _X_|___|_O_
    return _split_rows([line.removesuffix("/") for line in written])


def split_row(row: str) -> list[str]:
    """Split one row into its symbols; a blank may come out as ""."""
    if _has_blanks(row):
        row = row.strip()  # with blanks written out, the space around the row means nothing
    if SEPARATOR.search(row):
        return [field.strip() for field in SEPARATOR.split(row)]
    words = row.split()
    if len(words) >= 3 and all(len(word) == 1 or word == "-1" for word in words):
        return words
    return [char.strip() for char in row]


def _without_tabs(lines: list[str]) -> list[str]:
    """Tabs part the cells of a table pasted from a spreadsheet. Elsewhere they are spaces."""
    rows = [line.split("\t") for line in lines if line]
    is_table = all(len(row) == len(rows[0]) > 2 and max(map(len, row)) <= 1 for row in rows)
    return [line.replace("\t", "," if is_table else " ") for line in lines]


def _has_blanks(text: str) -> bool:
    return any(char in BLANKS for char in text)


def _split_line(line: str) -> Rows:
    """Split a board that is all on one line."""
    bare = line.strip()
    if SEPARATOR.search(line):
        return _split_at_separators(line)
    if len(line) == 9 or not bare:
        return [[char.strip() for char in line]]
    words = bare.split()
    if all(len(word) == 1 or word == "-1" for word in words) and len(words) >= 9:
        return [words]
    if len({len(word) for word in words}) == 1 and len(words[0]) > 2:
        return [list(word) for word in words]
    if " " in bare and (_has_blanks(bare) or len(line) not in (16, 25)):
        raise ValueError(
            f"Ambiguous spaces in {line[:60]!r}: they could be blanks or gaps, and neither "
            "reading makes a board. Write . for each blank and / between the rows."
        )
    return [[char.strip() for char in line]]


def _split_at_separators(line: str) -> Rows:
    """With two kinds of separator, the rarer one parts the rows."""
    kinds = sorted(set(SEPARATOR.findall(line.strip())), key=line.count)
    parts = line.split(kinds[0])
    if len(kinds) == 1 and not any(len(part.strip()) > 1 for part in parts):
        cells = [part.strip() for part in parts]
        if len(parts) >= 9 or all(len(part) <= 1 for part in parts):
            return _without_border([cells])
    if len(parts) == 7 and list(map(len, words := " ".join(parts).split())) == [1] * 9:
        return [words]  # spaces part the rows, as in "X,O,. .,X,. .,.,."
    while parts and not parts[-1]:
        parts.pop()
    return _split_rows(parts[1:] if parts and not parts[0] else parts)


def _split_rows(lines: list[str]) -> Rows:
    if any(_has_blanks(line) for line in lines):
        lines = [line.strip() or line for line in lines]
    elif all(len(line) == len(lines) and not SEPARATOR.search(line) for line in lines):
        return [[char.strip() for char in line] for line in lines]  # a square, spaces as blanks
    elif all(line.strip().isalnum() and len(line.strip()) == len(lines) for line in lines):
        lines = [line.strip() for line in lines]  # a full board, which has no blanks to go by
    rows = [split_row(line) for line in lines]
    if any(" " in line.strip() for line in lines) and not any(map(SEPARATOR.search, lines)):
        words = [line.split() for line in lines]
        if all(len(row) == len(words[0]) > 1 and len(max(row, key=len)) == 1 for row in words):
            return words
    return _without_border(rows) if all(map(SEPARATOR.search, lines)) else rows


def _without_border(rows: Rows) -> Rows:
    """Drop the empty fields that come from a border, or from a comma at the end of each row."""
    if not rows:
        return [[]]
    if all(len(row) == (len(rows) if len(rows) > 1 else 9) for row in rows):
        return rows
    if all(len(row) >= 5 and row[0] == row[-1] == "" for row in rows):
        return [row[1:-1] for row in rows]
    is_one_too_wide = all(len(row) == len(rows) + 1 and row[-1] == "" for row in rows)
    if is_one_too_wide or any(_has_blanks("".join(row)) for row in rows):
        return [row[:-1] if row[-1] == "" else row for row in rows]
    return rows


def _without_ruled_lines(lines: list[str]) -> list[str]:
    """Drop the lines that a drawn grid has between its rows."""
    lines = [line for line in lines if not ONLY_IN_RULED_LINES.search(line) or _has_mark(line)]
    rows = [line for line in lines if not _could_be_ruled(line)]
    if len(rows) == len(lines):
        return lines
    if any("|" in line for line in lines):
        lines = [line for line in lines if "--" not in line and not re.fullmatch(r"[_ ]+", line)]
    ruled = [line for line in lines if _could_be_ruled(line)]
    dashes = set("-_") & set("".join(ruled))
    if len(rows) < 3 or dashes & set("".join(rows)):  # dashes are this board's blanks
        return [line for line in lines if not _is_too_long(line, rows)]
    has_other_blanks = any(symbol in BLANKS for row in rows for symbol in split_row(row))
    return rows if has_other_blanks or lines[::2] == rows else lines


def _has_mark(line: str) -> bool:
    return not RULED_LINE.fullmatch(line.strip())


def _could_be_ruled(line: str) -> bool:
    return not _has_mark(line) and ("-" in line or set(line.strip()) == {"_"})


def _is_too_long(line: str, rows: list[str]) -> bool:
    return _could_be_ruled(line) and bool(rows) and len(split_row(line)) > len(split_row(rows[0]))


def _is_marks_and_spaces(lines: list[str]) -> bool:
    return all(re.fullmatch("[XO0 ]*", line) for line in lines)


def _spaced_rows(lines: list[str]) -> Rows | None:
    """Read a board whose blanks are spaces, which an indent or an editor may have disturbed."""
    if len(lines) > 3 and not lines[0]:  # text in triple quotes starts and ends with a spare line
        lines = lines[1:]
    last_indent = None
    if len(lines) > 3 and not lines[-1].strip() and not _is_square(lines):
        lines, last_indent = lines[:-1], len(lines[-1])
    if _is_square(lines):
        return [[char.strip() for char in line] for line in lines]
    marked = [line for line in lines if line.strip()]
    if len(lines) != 3 or not (marked or all(lines)):
        return None
    if not marked:
        return [["."] * 3 for _ in lines]
    starts = _left_edges(lines, last_indent)
    readings = [[line[at : at + 3].ljust(3).replace(" ", ".") for line in lines] for at in starts]
    if len(readings) > 1:
        shown = " or ".join("/".join(reading) for reading in readings)
        raise ValueError(
            f"Ambiguous spaces: they could be blanks or an indent, giving {shown}. "
            "Write . for each blank."
        )
    return [list(row) for row in readings[0]] if readings else None


def _left_edges(lines: list[str], last_indent: int | None) -> list[int]:
    """The places at which three columns could start, and still hold every mark."""
    marked = [line for line in lines if line.strip()]
    latest = min(len(line) - len(line.lstrip()) for line in marked)
    width = max(map(len, marked))
    if width <= 3 or (set(map(len, lines)) == {width} and any(row[-1] == " " for row in lines)):
        return [max(0, width - 3)] if width - 3 <= latest else []  # the right edge is still there
    starts = range(max(0, max(len(line.rstrip()) for line in marked) - 3), latest + 1)
    return [start for start in starts if start == last_indent] or list(starts)


def _is_square(lines: list[str]) -> bool:
    return all(len(line) == len(lines) for line in lines)
