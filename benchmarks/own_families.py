"""More fields, for the `own` suites. Unlike the held families, these may guide work on the solver."""

from __future__ import annotations

import itertools as it
import random
from collections.abc import Callable, Iterator, Sequence

from families import Graph, random_graph, touching
from instances import DIGITS, Model, box, label


def regular_graph(n: int, degree: int, seed: int) -> Graph:
    """The ends of the edges are paired at random, until there is no loop and no double edge."""
    rng = random.Random(seed)
    while True:
        ends = rng.sample([*range(n)] * degree, n * degree)
        edges = {(min(u, v), max(u, v)) for u, v in zip(ends[::2], ends[1::2], strict=True) if u != v}
        if 2 * len(edges) == len(ends):
            return n, sorted(edges)


def frequencies(transmitters: int, pairs: int, channels: int, seed: int) -> Model:
    """Interfering transmitters stay 1 to 3 channels apart: each band of that width holds one of the two at most."""
    rng, graph = random.Random(seed), random_graph(transmitters, pairs, seed)
    gaps = rng.choices([1, 2, 3], [4, 2, 1], k=pairs)
    return (
        [f"t{t}" for t in range(transmitters)],
        [f"e{e}.{end}" for e, gap in enumerate(gaps) for end in range(channels + gap - 1)],
        [
            [f"t{t}", *(f"e{e}.{channel + k}" for e in edges for k in range(gaps[e]))]
            for t, edges in enumerate(touching(graph))
            for channel in range(channels)
        ],
    )


def golfers(groups: int, size: int, weeks: int) -> Model:
    """No two golfers share a group twice. The first week is fixed, and left out."""
    players = range(groups * size)
    strangers = [g for g in it.combinations(players, size) if len({p // size for p in g}) == size]
    return (
        [label("w", w, p) for w in range(1, weeks) for p in players],
        [label("m", p, q) for p, q in it.combinations(players, 2) if p // size != q // size],
        [
            [label("w", w, p) for p in group] + [label("m", *pair) for pair in it.combinations(group, 2)]
            for w in range(1, weeks)
            for group in strangers
        ],
    )


def van_der_waerden(n: int, lengths: Sequence[int]) -> Model:
    """Colourings of n numbers in which colour c has no arithmetic progression of lengths[c] terms."""
    progressions = [
        (c, range(first, first + step * length, step))
        for c, length in enumerate(lengths)
        for first in range(n)
        for step in range(1, (n - 1 - first) // (length - 1) + 1)
    ]
    options = {(x, c): [f"n{x}"] for x, c in box(n, len(lengths))}
    for p, (c, terms) in enumerate(progressions):
        for x in terms:
            options[x, c].append(f"p{p}")
    limits = [f"0:{len(terms) - 1}|p{p}" for p, (_, terms) in enumerate(progressions)]
    return [f"n{x}" for x in range(n)] + limits, [], list(options.values())


def binary_constraints(variables: int, values: int, constraints: int, allowed: int, seed: int) -> Model:
    """Random tables of allowed pairs. A table is an item, and a variable's value is its colour."""
    rng = random.Random(seed)
    return (
        [f"c{c}" for c in range(constraints)],
        [f"x{v}" for v in range(variables)],
        [
            [f"c{c}", f"x{u}:{DIGITS[a]}", f"x{v}:{DIGITS[b]}"]
            for c, (u, v) in enumerate(random_graph(variables, constraints, seed)[1])
            for a, b in sorted(rng.sample(box(values, values), allowed))
        ],
    )


def nonogram(side: int, filled: float, seed: int) -> Model:
    """The clues of a random picture. An option is one way to fill a whole line."""
    rng = random.Random(seed)
    picture = {cell: rng.random() < filled for cell in box(side, side)}

    def fillings(runs: list[int]) -> Iterator[str]:
        for starts in it.combinations(range(side - sum(runs) + 1), len(runs)):
            marks = ["0"] * (side - sum(runs))
            for start, run in reversed(list(zip(starts, runs, strict=True))):
                marks.insert(start, "1" * run)
            yield "".join(marks)

    lines = {label("R", r): [(r, c) for c in range(side)] for r in range(side)}
    lines |= {label("C", c): [(r, c) for r in range(side)] for c in range(side)}
    options = [
        [line, *(f"{label('c', *cell)}:{mark}" for cell, mark in zip(cells, marks, strict=True))]
        for line, cells in lines.items()
        for marks in fillings([len(list(run)) for black, run in it.groupby(picture[c] for c in cells) if black])
    ]
    return list(lines), [label("c", *cell) for cell in picture], options


def costas(n: int) -> Model:
    """Permutation matrices in which no two pairs of dots are the same vector apart."""
    pairs = list(it.combinations(range(n), 2))
    dots = [[label("c", c), label("r", r), f"{label('x', c)}:{DIGITS[r]}"] for c, r in box(n, n)]
    vectors = [
        [label("p", c, d), label("v", d - c, n + s - r), f"{label('x', c)}:{DIGITS[r]}", f"{label('x', d)}:{DIGITS[s]}"]
        for c, d in pairs
        for r, s in it.permutations(range(n), 2)
    ]
    return (
        [label(p, i) for p in "cr" for i in range(n)] + [label("p", *pair) for pair in pairs],
        [label("x", c) for c in range(n)] + sorted({option[1] for option in vectors}),
        dots + vectors,
    )


def edge_colouring(graph: Graph, colours: int) -> Model:
    return (
        [f"e{e}" for e in range(len(graph[1]))],
        [f"v{v}.{c}" for v, c in box(graph[0], colours)],
        [[f"e{e}", f"v{u}.{c}", f"v{v}.{c}"] for e, (u, v) in enumerate(graph[1]) for c in range(colours)],
    )


def factors(graph: Graph, degree: str) -> Model:
    """Sets of edges that meet every vertex as often as the bounds `degree` say."""
    return [f"{degree}|v{v}" for v in range(graph[0])], [], [[f"v{u}", f"v{v}"] for u, v in graph[1]]


def facilities(sites: int, customers: int, reach: int, seed: int) -> Model:
    """A site is shut, or open at a price. Each customer is served by an open one of the few within reach."""
    rng = random.Random(seed)
    options = [[f"s{s}", f"o{s}:0"] for s in range(sites)]
    options += [[f"s{s}", f"o{s}:1", f"|{rng.randint(50, 250)}"] for s in range(sites)]
    for c in range(customers):
        options += [[f"c{c}", f"o{s}:1", f"|{rng.randint(1, 100)}"] for s in sorted(rng.sample(range(sites), reach))]
    primary = [f"s{s}" for s in range(sites)] + [f"c{c}" for c in range(customers)]
    return primary, [f"o{s}" for s in range(sites)], options


def auction(goods: int, bids: int, seed: int) -> Model:
    """Bids for bundles, near to what their goods are worth. Each good is sold once at most, for the most income."""
    rng = random.Random(seed)
    worth = [rng.randint(20, 100) for _ in range(goods)]
    bundles = [sorted(rng.sample(range(goods), rng.randint(2, 7))) for _ in range(bids)]
    offers = [sum(worth[g] for g in bundle) * rng.randint(70, 130) // 100 for bundle in bundles]
    options = [[*(f"g{g}" for g in bundle), f"|{-offer}"] for bundle, offer in zip(bundles, offers, strict=True)]
    return [f"0:1|g{g}" for g in range(goods)], [], options


OWN_FAMILIES: dict[str, Callable[[], Model]] = {
    # One solution is wanted, or the proof that there is none.
    "frequencies-100-a": lambda: frequencies(100, 660, 8, seed=1),
    "frequencies-100-b": lambda: frequencies(100, 565, 8, seed=3),
    "golfers-7-4-6": lambda: golfers(7, 4, 6),
    "waerden-4-6": lambda: van_der_waerden(73, [4, 6]),
    "binary-csp-a": lambda: binary_constraints(36, 7, 158, 31, seed=1),
    "binary-csp-b": lambda: binary_constraints(40, 7, 175, 32, seed=2),
    # Every solution is visited.
    "nonogram-13": lambda: nonogram(13, 0.42, seed=1),
    "nonogram-16": lambda: nonogram(16, 0.43, seed=2),
    "costas-9": lambda: costas(9),
    "3-edge-colourings-a": lambda: edge_colouring(regular_graph(60, 3, seed=1), 3),
    "3-edge-colourings-b": lambda: edge_colouring(regular_graph(64, 3, seed=2), 3),
    # Only the number of solutions is wanted.
    "4-edge-colourings-22": lambda: edge_colouring(regular_graph(22, 3, seed=1), 4),
    "2-factors-a": lambda: factors(regular_graph(34, 4, seed=1), "2"),
    "2-factors-b": lambda: factors(regular_graph(22, 5, seed=2), "2"),
    "all-matchings-a": lambda: factors(regular_graph(90, 3, seed=1), "0:1"),
    "all-matchings-b": lambda: factors(random_graph(90, 130, seed=2), "0:1"),
    # The cheapest is wanted.
    "facilities-a": lambda: facilities(40, 80, 10, seed=1),
    "facilities-b": lambda: facilities(70, 140, 9, seed=2),
    "auction-a": lambda: auction(50, 200, seed=1),
    "auction-b": lambda: auction(45, 180, seed=2),
}
