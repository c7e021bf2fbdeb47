"""The families of the `held` suites, which measure how pavane does on problems that it has never met.

Do not profile these, or choose a method or a constant by them. A family that has been studied belongs
in own_families.py, and a new one should take its place here.
"""

from __future__ import annotations

import itertools as it
import random
from collections.abc import Callable

from families import Graph, colouring, random_graph
from instances import DIGITS, Cell, Model, box, label


def round_robin(teams: int, free: float, seed: int) -> Model:
    """Each pair meets once, at a ground that is free. Nobody plays three rounds running at home, or away."""
    rng, rounds = random.Random(seed), teams - 1
    options = []
    for home, r in box(teams, rounds):
        if rng.random() < free:
            spells = [label("h", home, s) for s in range(max(0, r - 2), min(r + 1, rounds - 2))]
            options += [
                [label("m", *sorted((home, away))), label("t", home, r), label("t", away, r), *spells]
                for away in range(teams)
                if away != home
            ]
    primary = [label("m", *pair) for pair in it.combinations(range(teams), 2)]
    primary += [label("t", *at) for at in box(teams, rounds)]
    return primary + [f"1:2|{label('h', *at)}" for at in box(teams, rounds - 2)], [], options


def exams(count: int, courses: int, days: int, seed: int) -> Model:
    """Three sittings a day, in few rooms. A course has four exams: none together, and at most two in a day."""
    rng = random.Random(seed)
    taken = [rng.sample(range(count), 4) for _ in range(courses)]
    options = []
    for exam, day, sitting in box(count, days, 3):
        sitters = [c for c in range(courses) if exam in taken[c]]
        clashes = [name for c in sitters for name in (f"d{c}.{day}", f"s{c}.{day}{sitting}")]
        if rng.random() < 0.8:
            options.append([f"x{exam}", label("r", day, sitting), *clashes])
    rooms = [f"0:{count // (3 * days) + 1}|{label('r', *at)}" for at in box(days, 3)]
    return (
        [f"x{exam}" for exam in range(count)] + rooms + [f"0:2|d{c}.{day}" for c, day in box(courses, days)],
        [f"s{c}.{day}{sitting}" for c, day, sitting in box(courses, days, 3)],
        options,
    )


def factoring(number: int, bits: int) -> Model:
    """A circuit that multiplies two numbers of `bits` bits, with its output given.

    A gate is an item, with an option for each row of its truth table, and a wire's value is its colour.
    """
    gates: list[list[dict[str, int]]] = []
    columns: list[list[str]] = [[] for _ in range(2 * bits + 1)]
    for i, j in box(bits, bits):
        columns[i + j].append(product := label("p", i, j))
        gates.append([{f"a{i}": a, f"b{j}": b, product: a * b} for a, b in box(2, 2)])
    for place, wires in enumerate(columns):
        while len(wires) > 1:
            inputs, total, carry = wires[:3], f"s{len(gates)}", f"k{len(gates)}"
            wires[:] = [*wires[3:], total]
            columns[place + 1].append(carry)
            rows = box(*[2] * len(inputs))
            gates.append([dict(zip([*inputs, carry, total], row + divmod(sum(row), 2), strict=True)) for row in rows])
        gates += [[{wire: number >> place & 1}] for wire in wires]
    return (
        [f"g{g}" for g in range(len(gates))],
        list(dict.fromkeys(wire for table in gates for wire in table[0])),
        [[f"g{g}", *(f"{wire}:{bit}" for wire, bit in row.items())] for g, table in enumerate(gates) for row in table],
    )


def star_battle(side: int, seed: int) -> Model:
    """Two stars in each row, column and region, none touching. The regions grow at random, the smallest first."""
    rng, cells = random.Random(seed), box(side, side)
    regions: list[list[Cell]] = [[(r, (3 * r + 1) % side)] for r in range(side)]
    free = set(cells).difference(*regions)
    while free:
        for region in sorted(regions, key=len):
            if beside := sorted(
                free & {n for r, c in region for n in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
            ):
                region.append(rng.choice(beside))
                free.remove(region[-1])
                break
    home = {cell: g for g, region in enumerate(regions) for cell in region}
    return (
        [f"2|{label(p, i)}" for p in "rcg" for i in range(side)],
        [label("k", *corner) for corner in box(side + 1, side + 1)],
        [
            [label("r", r), label("c", c), label("g", home[r, c]), *(label("k", r + i, c + j) for i, j in box(2, 2))]
            for r, c in cells
        ],
    )


def kakuro(height: int, width: int, seed: int) -> Model:
    """Runs of up to four different digits, with the sums of a random filling. An option fills a run."""
    rng = random.Random(seed)
    digits: dict[Cell, int] = {}
    runs: list[list[Cell]] = []
    lines: list[list[Cell]] = [[(r, c) for c in range(width)] for r in range(height)]
    lines += [[(r, c) for r in range(height)] for c in range(width)]
    for line in lines:
        runs += [list(run) for white, run in it.groupby(line, lambda cell: (cell[0] + 2 * cell[1]) % 5 > 0) if white]
    for cell in sorted({cell for run in runs for cell in run}):
        seen = {digits.get(other) for run in runs if cell in run for other in run}
        digits[cell] = rng.choice([d for d in range(1, 10) if d not in seen])
    options = [
        [f"r{r}", *(f"{label('c', *cell)}:{d}" for cell, d in zip(run, filling, strict=True))]
        for r, run in enumerate(runs)
        for filling in it.permutations(range(1, 10), len(run))
        if sum(filling) == sum(digits[cell] for cell in run)
    ]
    return [f"r{r}" for r in range(len(runs))], [label("c", *cell) for cell in digits], options


def homomorphisms(graph: Graph, cycle: int) -> Model:
    """Maps to a cycle with a loop at each vertex, that take edges to edges. A vertex's image is its colour."""
    return (
        [f"e{e}" for e in range(len(graph[1]))],
        [f"v{v}" for v in range(graph[0])],
        [
            [f"e{e}", f"v{u}:{DIGITS[image]}", f"v{v}:{DIGITS[(image + step) % cycle]}"]
            for e, (u, v) in enumerate(graph[1])
            for image in range(cycle)
            for step in (-1, 0, 1)
        ],
    )


def seatings(guests: int, tables: int, quarrels: int, seed: int) -> Model:
    """Tables of one size. Each guest would sit at three of them, and some pairs must be kept apart."""
    rng, apart = random.Random(seed), random_graph(guests, quarrels, seed)[1]
    return (
        [f"g{g}" for g in range(guests)] + [f"{guests // tables}|t{t}" for t in range(tables)],
        [f"q{q}.{t}" for q, t in box(quarrels, tables)],
        [
            [f"g{g}", f"t{t}", *(f"q{q}.{t}" for q, pair in enumerate(apart) if g in pair)]
            for g in range(guests)
            for t in sorted(rng.sample(range(tables), 3))
        ],
    )


def weighted_colouring(graph: Graph, colours: int, seed: int) -> Model:
    """Jobs that clash get different time slots, and each pays its weight for every slot that it waits."""
    rng = random.Random(seed)
    weights = [rng.randint(1, 20) for _ in range(graph[0])]
    primary, secondary, options = colouring(graph, colours)
    costs = [weight * slot for weight in weights for slot in range(colours)]
    return primary, secondary, [[*option, f"|{cost}"] for option, cost in zip(options, costs, strict=True)]


def bus_drivers(trips: int, duties: int, seed: int) -> Model:
    """A duty is a chain of trips with short waits, paid by its span. Each depot has few drivers; a taxi is dear."""
    rng, depots = random.Random(seed), 3
    starts = sorted(rng.randrange(1000) for _ in range(trips))
    ends = [start + rng.randint(30, 90) for start in starts]
    follow = [[u for u in range(trips) if 5 <= starts[u] - end <= 60] for end in ends]
    options = [[f"t{t}", "|900"] for t in range(trips)]
    for _ in range(duties):
        duty, length = [rng.randrange(trips)], rng.randint(2, 6)
        while follow[duty[-1]] and len(duty) < length:
            duty.append(rng.choice(follow[duty[-1]]))
        pay = 100 + max(240, ends[duty[-1]] - starts[duty[0]])
        options.append([*(f"t{t}" for t in duty), f"d{rng.randrange(depots)}", f"|{pay}"])
    return [f"t{t}" for t in range(trips)] + [f"0:{trips // 13}|d{d}" for d in range(depots)], [], options


HELD_FAMILIES: dict[str, Callable[[], Model]] = {
    # One solution is wanted, or the proof that there is none.
    "round-robin-a": lambda: round_robin(20, 0.97, seed=1),
    "round-robin-b": lambda: round_robin(22, 0.97, seed=2),
    "exams-a": lambda: exams(45, 120, 3, seed=2),
    "exams-b": lambda: exams(70, 120, 3, seed=1),
    "factoring-prime": lambda: factoring(134217757, 14),
    "factoring-15-bits": lambda: factoring(21491 * 28657, 15),
    # Every solution is visited.
    "star-battle-a": lambda: star_battle(11, seed=1),
    "star-battle-b": lambda: star_battle(11, seed=2),
    "kakuro-a": lambda: kakuro(8, 9, seed=2),
    "kakuro-b": lambda: kakuro(8, 8, seed=3),
    # Only the number of solutions is wanted.
    "homomorphisms-a": lambda: homomorphisms(random_graph(24, 30, seed=1), 5),
    "homomorphisms-b": lambda: homomorphisms(random_graph(22, 28, seed=2), 5),
    "seatings-a": lambda: seatings(24, 6, 30, seed=1),
    "seatings-b": lambda: seatings(28, 7, 64, seed=2),
    # The cheapest is wanted.
    "weighted-colouring-a": lambda: weighted_colouring(random_graph(38, 165, seed=1), 7, seed=1),
    "weighted-colouring-b": lambda: weighted_colouring(random_graph(50, 200, seed=2), 6, seed=2),
    "bus-drivers-a": lambda: bus_drivers(70, 500, seed=1),
    "bus-drivers-b": lambda: bus_drivers(60, 400, seed=2),
}
