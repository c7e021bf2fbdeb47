"""The classic exact cover problems, for the plain and `far` suites.

The models here share no code with the product, so they also serve as an independent check of its
own encoders.
"""

from __future__ import annotations

import itertools as it
import random
from collections.abc import Callable, Iterable, Sequence

Cell = tuple[int, ...]
Model = tuple[list[str], list[str], list[list[str]]]  # primary, secondary, options

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

PENTOMINOES = {
    "F": ".##/##./.#.", "I": "#####", "L": "####/#...", "N": "##../.###",
    "P": "###/##.", "T": "###/.#./.#.", "U": "#.#/###", "V": "#../#../###",
    "W": "#../##./.##", "X": ".#./###/.#.", "Y": "####/.#..", "Z": "##./.#./.##",
}  # fmt: skip

TETROMINOES = {"I": "####", "O": "##/##", "T": "###/.#.", "L": "###/#..", "S": "##./.##"}


def label(prefix: str, *indices: int) -> str:
    """A name of at most 8 bytes, which is what Knuth's programs accept."""
    return prefix + "".join(DIGITS[i] if i < len(DIGITS) else f"_{i}" for i in indices)


def shape(picture: str, dimensions: int = 2) -> list[Cell]:
    return [
        (r, c) + (0,) * (dimensions - 2)
        for r, row in enumerate(picture.split("/"))
        for c, mark in enumerate(row)
        if mark == "#"
    ]


def box(*sides: int) -> list[Cell]:
    return list(it.product(*map(range, sides)))


def placements(piece: Sequence[Cell], board: Sequence[Cell]) -> list[list[str]]:
    """Every position of the piece on the board, rotated and reflected."""
    axes = range(len(piece[0]))
    forms = set()
    for order in it.permutations(axes):
        for signs in it.product((1, -1), repeat=len(axes)):
            cells = sorted(tuple(c[a] * s for a, s in zip(order, signs)) for c in piece)
            forms.add(tuple(tuple(x - o for x, o in zip(c, cells[0])) for c in cells))
    inside = set(board)
    moved = ([tuple(x + d for x, d in zip(c, anchor)) for c in form] for form in sorted(forms) for anchor in board)
    return [[label("c", *c) for c in cells] for cells in moved if inside.issuperset(cells)]


def pack(board: Sequence[Cell], pieces: dict[str, str], bounds: str = "") -> Model:
    """Each piece is used once, or as often as `bounds` (such as "2|") says."""
    options = [
        [name, *cells] for name, picture in pieces.items() for cells in placements(shape(picture, len(board[0])), board)
    ]
    return [bounds + name for name in pieces] + [label("c", *c) for c in board], [], options


def tile(board: Sequence[Cell], *pictures: str) -> Model:
    """Each piece is used any number of times."""
    options = [o for p in pictures for o in placements(shape(p, len(board[0])), board)]
    return [label("c", *c) for c in board], [], options


def queens(n: int) -> Model:
    return (
        [label(p, i) for i in range(n) for p in "rf"],
        [label(p, i) for i in range(2 * n - 1) for p in "ab"],
        [[label("r", r), label("f", f), label("a", r + f), label("b", n - 1 - r + f)] for r, f in box(n, n)],
    )


def langford(n: int) -> Model:
    return (
        [label("d", d) for d in range(1, n + 1)] + [label("s", s) for s in range(2 * n)],
        [],
        [[label("d", d), label("s", s), label("s", s + d + 1)] for d in range(1, n + 1) for s in range(2 * n - d - 1)],
    )


def transversals(n: int) -> Model:
    """Transversals of the cyclic Latin square of order n."""
    return (
        [label(p, i) for p in "rcs" for i in range(n)],
        [],
        [[label("r", r), label("c", c), label("s", (r + c) % n)] for r, c in box(n, n)],
    )


def partitions(n: int, sizes: Iterable[int]) -> Model:
    """Partitions of an n-set into blocks of the given sizes."""
    points = [label("e", i) for i in range(n)]
    return points, [], [list(b) for k in sizes for b in it.combinations(points, k)]


def design(v: int, k: int, times: int = 1, fixed: Sequence[Sequence[int]] = ()) -> Model:
    """Sets of k-blocks that hold each pair of v points `times` times.

    The pairs of the `fixed` blocks are taken already (only with times = 1).
    """
    taken = {p for block in fixed for p in it.combinations(block, 2)}
    bounds = f"{times}|" if times > 1 else ""
    pairs = [p for p in it.combinations(range(v), 2) if p not in taken]
    blocks = (list(it.combinations(b, 2)) for b in it.combinations(range(v), k))
    return (
        [bounds + label("p", *p) for p in pairs],
        [],
        [[label("p", *p) for p in b] for b in blocks if taken.isdisjoint(b)],
    )


def latin_completion(n: int, givens: dict[Cell, int], box_side: int = 0) -> Model:
    """Completions of a partial Latin square; with `box_side`, of a Sudoku."""

    def items(r: int, c: int, d: int) -> list[str]:
        names = [label("p", r, c), label("r", r, d), label("c", c, d)]
        if box_side:
            names.append(label("b", r // box_side * box_side + c // box_side, d))
        return names

    done = {name for (r, c), d in givens.items() for name in items(r, c, d)}
    every = [items(*t) for t in box(n, n, n)]
    names = sorted({name for option in every for name in option} - done)
    return names, [], [option for option in every if done.isdisjoint(option)]


def sudoku_with_holes(box_side: int, kept: float, seed: int) -> Model:
    """A shuffled full grid of which about the share `kept` stays given."""
    rng, n = random.Random(seed), box_side**2

    def lines() -> list[int]:
        bands = rng.sample(range(box_side), box_side)
        return [b * box_side + i for b in bands for i in rng.sample(range(box_side), box_side)]

    rows, columns, digits = lines(), lines(), rng.sample(range(n), n)
    givens: dict[Cell, int] = {
        (r, c): digits[(rows[r] % box_side * box_side + rows[r] // box_side + columns[c]) % n]
        for r, c in box(n, n)
        if rng.random() < kept
    }
    return latin_completion(n, givens, box_side)


def latin_with_holes(n: int, kept: float, seed: int) -> Model:
    """A shuffled cyclic Latin square of which about the share `kept` stays given."""
    rng = random.Random(seed)
    rows, columns = rng.sample(range(n), n), rng.sample(range(n), n)
    return latin_completion(n, {(r, c): (rows[r] + columns[c]) % n for r, c in box(n, n) if rng.random() < kept})


def edge_matching(side: int, colours: int, seed: int) -> Model:
    """Square tiles, cut from a random picture, whose touching edges must agree."""
    rng = random.Random(seed)

    def edges(r: int, c: int) -> list[str]:
        return [label("h", r, c), label("v", r, c + 1), label("h", r + 1, c), label("v", r, c)]

    cells = box(side, side)
    names = [e for cell in cells for e in edges(*cell)]
    inner = sorted({e for e in names if names.count(e) == 2})
    paint = {e: DIGITS[10 + rng.randrange(colours)] for e in inner}
    options = []
    for home, cell in it.product(cells, cells):
        tile_edges = [paint.get(e) for e in edges(*home)]
        for turned in dict.fromkeys(tuple(tile_edges[t:] + tile_edges[:t]) for t in range(4)):
            sides = list(zip(edges(*cell), turned))
            if all((e in paint) == (colour is not None) for e, colour in sides):
                matches = [f"{e}:{colour}" for e, colour in sides if colour]
                options.append([label("t", *home), label("c", *cell), *matches])
    return [label(p, *c) for p in "tc" for c in cells], inner, options


def word_rectangle(height: int, width: int, words: int, seed: int) -> Model:
    """A crossword without blocks, filled from a random lexicon with English letter odds."""
    rng = random.Random(seed)
    letters = "etaoinshrdlcumwfgypb"
    odds = [13, 9, 8, 8, 7, 7, 6, 6, 6, 4, 4, 3, 3, 2, 2, 2, 2, 2, 2, 1]
    lexicon = {
        n: sorted({"".join(rng.choices(letters, odds, k=n)) for _ in range(words)}) for n in sorted({height, width})
    }
    slots = {label("A", r): [(r, c) for c in range(width)] for r in range(height)}
    slots |= {label("D", c): [(r, c) for r in range(height)] for c in range(width)}
    options = [
        [slot, *(f"{label('c', *cell)}:{letter}" for cell, letter in zip(cells, word))]
        for slot, cells in slots.items()
        for word in lexicon[len(cells)]
    ]
    return list(slots), [label("c", *c) for c in box(height, width)], options


def planted(items: int, options: int, size: int, seed: int) -> Model:
    """Random options of one size with one cover hidden among them: no structure to use."""
    rng = random.Random(seed)
    order = rng.sample(range(items), items)
    sets = {tuple(sorted(order[i : i + size])) for i in range(0, items, size)}
    while len(sets) < options:
        sets.add(tuple(sorted(rng.sample(range(items), size))))
    return [f"i{i}" for i in range(items)], [], [[f"i{i}" for i in s] for s in sorted(sets)]


def matchings(vertices: int, degree: int, seed: int) -> Model:
    """The perfect matchings of a random graph that is nearly regular."""
    rng = random.Random(seed)
    orders = [rng.sample(range(vertices), vertices) for _ in range(degree)]
    edges = {tuple(sorted(order[i : i + 2])) for order in orders for i in range(0, vertices, 2)}
    return [f"v{i}" for i in range(vertices)], [], [[f"v{i}" for i in edge] for edge in sorted(edges)]


def points_per_line(n: int, times: int, diagonal_most: int) -> Model:
    """`times` points in each row and column of a grid, and few on any diagonal."""
    lines, diagonals, options = queens(n)
    return [f"{times}|{x}" for x in lines] + [f"0:{diagonal_most}|{x}" for x in diagonals], [], options


def shuffled(model: Model, seed: int) -> Model:
    """The same problem with its items and options in a random order."""
    rng = random.Random(seed)
    primary, secondary, options = model
    return rng.sample(primary, len(primary)), secondary, rng.sample(options, len(options))


def star(v: int) -> list[Cell]:
    """The triples through point 0 of a Steiner triple system, up to relabelling."""
    return [(0, i, i + 1) for i in range(1, v, 2)]


INSTANCES: dict[str, Callable[[], Model]] = {
    # Every solution is visited.
    "pentomino-6x10": lambda: pack(box(6, 10), PENTOMINOES),
    "pentomino-2x5x6": lambda: pack(box(2, 5, 6), PENTOMINOES),
    "y-10x15": lambda: tile(box(10, 15), PENTOMINOES["Y"]),
    "queens-14": lambda: queens(14),
    "langford-12": lambda: langford(12),
    "transversals-13": lambda: transversals(13),
    "steiner-15": lambda: design(15, 3, fixed=[*star(15), (1, 3, 5), (1, 4, 6), (1, 7, 9)]),
    "planted-108": lambda: planted(108, 660, 6, seed=1),
    "sudoku-16": lambda: sudoku_with_holes(4, 0.42, seed=2),
    "edges-7x7": lambda: edge_matching(7, 7, seed=1),
    "words-4x5": lambda: word_rectangle(4, 5, 700, seed=1),
    "two-per-line-8": lambda: points_per_line(8, 2, 2),
    "twofold-triples-9": lambda: design(9, 3, times=2),
    "tetromino-4x12": lambda: pack(box(4, 12), TETROMINOES, bounds="2:3|"),
    # Listings of other kinds, most of them large and sparse.
    "matchings-100": lambda: matchings(100, 3, seed=1),
    "matchings-36": lambda: matchings(36, 6, seed=1),
    "planted-600": lambda: planted(600, 1050, 4, seed=1),
    "planted-wide": lambda: planted(120, 12_000, 20, seed=1),
    "planted-20000": lambda: planted(20_000, 14_000, 5, seed=1),
    # Only the number of solutions is wanted.
    "domino-16x16": lambda: tile(box(16, 16), "##"),
    "domino-16x16-shuffled": lambda: shuffled(tile(box(16, 16), "##"), seed=1),
    "tromino-12x12": lambda: tile(box(12, 12), "##/#.", "###"),
    "bell-16": lambda: partitions(16, range(1, 17)),
    "transversals-15": lambda: transversals(15),
    "pentomino-3x4x5": lambda: pack(box(3, 4, 5), PENTOMINOES),
    "steiner-13-all": lambda: design(13, 3),
    "latin-7": lambda: latin_completion(7, {}),
    # One solution is wanted, or the proof that there is none.
    "sudoku-25-a": lambda: sudoku_with_holes(5, 0.42, seed=1),
    "sudoku-25-b": lambda: sudoku_with_holes(5, 0.42, seed=2),
    "sudoku-36": lambda: sudoku_with_holes(6, 0.52, seed=1),
    "latin-40": lambda: latin_with_holes(40, 0.59, seed=1),
    "latin-45": lambda: latin_with_holes(45, 0.61, seed=1),
    "queens-60": lambda: queens(60),
    "mutilated-12x12": lambda: tile(box(12, 12)[1:-1], "##"),
    "langford-13": lambda: langford(13),
    "transversals-14": lambda: transversals(14),
}


def render(model: Model) -> str:
    primary, secondary, options = model
    header = primary + (["|", *secondary] if secondary else [])
    return "".join(" ".join(line) + "\n" for line in [header, *options])
