import sys
import threading
import time

import pytest
from tttlib.limits import TooSlow, describe, guarded, restart_clock

from tttlib import limits


def spin():
    while True:
        pass


def stubborn():
    while True:
        try:  # noqa: SIM105
            spin()
        except:  # noqa: E722
            pass


def doubly_stubborn():
    while True:
        try:  # noqa: SIM105
            stubborn()
        except BaseException:
            pass


@pytest.mark.parametrize("loop", [spin, stubborn, doubly_stubborn])
def test_an_endless_loop_is_really_stopped(loop):
    threads = []
    outcome = guarded(lambda: threads.append(threading.current_thread()) or loop(), seconds=0.2)
    assert isinstance(outcome.error, TooSlow)
    threads[0].join(20)
    assert not threads[0].is_alive()


def test_a_sleeper_is_left_behind():
    assert isinstance(guarded(lambda: time.sleep(600), seconds=0.1).error, TooSlow)


def test_each_call_can_have_its_own_time():
    def work():
        for _ in range(30):
            restart_clock()
            time.sleep(0.05)
        return "done"

    assert guarded(work, seconds=1).value == "done"


def test_a_flood_of_prints_is_cut_and_the_streams_come_back(capsys):
    stdout = sys.stdout
    outcome = guarded(lambda: [print("x" * 99) for _ in range(10_000)])
    assert len(outcome.printed) == limits.MAX_PRINTED
    assert sys.stdout is stdout
    assert capsys.readouterr().out == ""


def test_a_memory_hog_is_stopped(monkeypatch):
    def hog():
        kept = []
        while len(kept) < 2000:
            kept.append(b"x" * 10**6)
            time.sleep(0.001)

    monkeypatch.setattr(limits, "MAX_GROWTH", 50 * 10**6)
    assert isinstance(guarded(hog).error, MemoryError)


def recurse():
    return recurse()


@pytest.mark.parametrize(
    ("work", "text"),
    [
        (recurse, "never reach a case"),
        (lambda: input(), "nobody is there"),
        (sys.exit, "SystemExit"),
    ],
)
def test_other_accidents(work, text):
    assert text in describe(guarded(work).error)


def test_a_crash_shows_the_users_line_and_none_of_ours():
    from tttlib import Board

    def mine():
        return Board().play(9)

    text = describe(guarded(mine).error)
    assert text.startswith("In mine, line")
    assert text.splitlines()[1:] == [
        "    return Board().play(9)",
        "IllegalMove: There is no cell 9: cells go from 0 to 8.",
    ]
