"""Sudoku sets made on the spot, for a clone that has no public data.

pavane fills the grids and judges uniqueness here, so these sets measure speed; the public
sets are the independent check of its counts.
"""

from __future__ import annotations

import random
import subprocess

GRIDS = 500  # the comparison disguises each of them hundreds of ways
EASY_CELLS = 48  # trying to empty this many cells leaves about 35 givens, as in a newspaper


def ask(pavane: str, job: list[str], puzzles: list[str]) -> list[str]:
    command = [pavane, "sudoku", *job]
    return subprocess.run(command, input="\n".join(puzzles), capture_output=True, text=True, check=True).stdout.split()


def diagonal_boxes(rng: random.Random) -> str:
    """Three full boxes that share no row or column, which can always be completed."""
    cells = ["."] * 81
    for corner in (0, 30, 60):
        for place, digit in enumerate(rng.sample("123456789", 9)):
            cells[corner + place // 3 * 9 + place % 3] = digit
    return "".join(cells)


def emptied(puzzle: str, cell: int) -> str:
    return f"{puzzle[:cell]}.{puzzle[cell + 1 :]}"


def generated_sets(pavane: str, rng: random.Random) -> dict[str, list[str]]:
    """Empty the cells of full grids in a random order, wherever the solution stays unique."""
    puzzles = easy = ask(pavane, ["solve"], [diagonal_boxes(rng) for _ in range(GRIDS)])
    orders = [rng.sample(range(81), 81) for _ in puzzles]
    for step in range(81):
        trials = [emptied(puzzle, order[step]) for puzzle, order in zip(puzzles, orders, strict=True)]
        counts = ask(pavane, ["count", "--limit", "2"], trials)
        puzzles = [new if count == "1" else old for old, new, count in zip(puzzles, trials, counts, strict=True)]
        if step < EASY_CELLS:
            easy = puzzles
    ambiguous = [emptied(puzzle, rng.choice([cell for cell in range(81) if puzzle[cell] != "."])) for puzzle in puzzles]
    return {"generated-easy": easy, "generated-minimal": puzzles, "generated-ambiguous": ambiguous}
