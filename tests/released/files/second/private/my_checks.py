from tttlib.checks import Exercise, on_boards, register

register(
    Exercise(
        "count_free",
        points=5,
        cases=on_boards(),
        right=lambda board: board.cells.count("."),
        why=lambda board: "That is how many cells hold a dot.",
        hints=["Look at `board.cells`."],
    )
)
