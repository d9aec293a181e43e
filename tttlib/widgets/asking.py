"""Ask the reader for a prediction, and reply to it."""

from typing import Any

from tttlib import draw
from tttlib.draw.picture import Picture
from tttlib.questions import find
from tttlib.questions.kinds import Choice, Number, Question, Reply, Square
from tttlib.widgets.page import board_data
from tttlib.widgets.view import View, script
from tttlib.words import code_as_html, listing

VERDICTS = {True: "Right. ", False: "Not quite. ", None: ""}


def question(name: str) -> "QuestionView":
    """One of the lessons' questions, which is answered by a click or a number."""
    return QuestionView(find(name))


class QuestionView(View):
    """The widget that `question` makes."""

    _esm = script("buildQuestion", "question.js")
    note = ""  # its picture can be answered too

    def __init__(self, asked: Question) -> None:
        self._asked = asked
        self._given: Any = None
        self._reply = Reply(None, "")
        self._misses = 0
        super().__init__()
        self.refresh()

    def on_answer(self, given: Any) -> None:
        self._reply, self._given = self._asked.reply(given), given
        self._misses += self._reply.is_right is False

    def on_click(self, cell: int) -> None:
        self.on_answer(cell)

    def on_reveal(self) -> None:
        self._reply, self._given = Reply(None, _solution(self._asked)), None

    def snapshot(self) -> dict[str, Any]:
        asked, reply = self._asked, self._reply
        return {
            "kind": type(asked).__name__,
            "text": asked.text,
            "board": None if asked.position is None else board_data(asked.position),
            "options": asked.options if isinstance(asked, Choice) else [],
            "given": self._given,
            "is_right": reply.is_right,
            "reply": VERDICTS[reply.is_right] + reply.text,
            "may_reveal": self._misses > 0 and not reply.is_right,
        }

    def picture(self) -> Picture:
        """The question, with each reply folded away under its answer."""
        asked = self._asked
        words = asked.text
        if isinstance(asked, Square):  # a picture cannot be clicked
            words = words.replace("Click", "Find") + " Then look below for the answer."
        html = f"<p><b>{code_as_html(words)}</b></p>"
        if asked.position is not None:
            cells = asked.position.moves if isinstance(asked, Square) else ()
            html += draw.board(asked.position, {cell: cell for cell in cells}).html
        for label, text in _folds(asked):
            label, text = code_as_html(label), code_as_html(text)
            html += f"<details><summary>{label}</summary><p>{text}</p></details>"
        return Picture(html, words)


def _folds(asked: Question) -> list[tuple[str, str]]:
    if isinstance(asked, Choice):
        replies = [(option, asked.reply(option)) for option in asked.options]
    elif isinstance(asked, Square) and len(asked.position.moves) <= 9:
        replies = [(f"Cell {cell}", asked.reply(cell)) for cell in asked.position.moves]
    else:
        return [("Decide, then open this for the answer", _solution(asked))]
    return [(label, VERDICTS[reply.is_right] + reply.text) for label, reply in replies]


def _solution(asked: Question) -> str:
    if isinstance(asked, Number):
        answer = f"{'about ' * bool(asked.within)}{asked.answer:,.10g}"
    elif isinstance(asked, Square):
        answer = f"cell {listing(sorted(asked.answer), 'or')}"
    else:
        answer = f"“{asked.answer}”"
    return f"The answer is {answer}. {asked.why}"
