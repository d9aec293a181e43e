"""HTML from plain text, which is always escaped, and the pieces that all of the page is made of.

A notebook drops <style> from an untrusted output, so styles are inline. They suit any theme.
"""

from collections.abc import Iterable
from html import escape

GOOD, BAD, GREY = "#009e73", "#d55e00", "#888888"
TABLE = "margin: 8px 0; border-collapse: collapse; table-layout: auto; font-size: inherit"
LEFT = "text-align: left; padding: 4px min(10px, 1vw); max-width: none"
RIGHT = "text-align: right; padding: 4px min(10px, 1vw)"
WRAPPED = "overflow-wrap: anywhere"  # for text that may hold a long name of the learner's


class Html(str):
    """Markup. Any other `str` is text."""


def joined(parts: Iterable[str], between: str = "") -> Html:
    """Text and markup, one after another."""
    return Html(between.join(p if isinstance(p, Html) else escape(p) for p in parts))


def tag(name: str, *parts: str, **attributes: object) -> Html:
    """An element.

    >>> tag("p", "1 < 2", tag("b", "!"), aria_label="sum")
    '<p aria-label="sum">1 &lt; 2<b>!</b></p>'
    """
    pairs = (f' {key.replace("_", "-")}="{escape(str(v))}"' for key, v in attributes.items())
    return Html(f"<{name}{''.join(pairs)}>{joined(parts)}</{name}>")


def sign(text: str, colour: str) -> Html:
    """A tick, a cross or the like."""
    return tag("b", text, style=f"color: {colour}")


def heading(text: str, scope: str = "col", style: str = LEFT) -> Html:
    """The cell at the head of a column, or of a row."""
    return tag("th", text, scope=scope, style=style)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], style: str = TABLE) -> Html:
    """A table of these cells, which scrolls sideways if it is too wide."""
    head = tag("thead", tag("tr", *headings))
    body = tag("tbody", joined((tag("tr", *row) for row in rows), "\n"))
    return tag("div", tag("table", head, body, style=style), style="overflow-x: auto")


TICK, CROSS, RING, QUERY = sign("✓", GOOD), sign("✗", BAD), sign("○", GREY), sign("?", BAD)
