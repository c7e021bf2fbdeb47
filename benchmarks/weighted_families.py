"""Problems whose options use an item more than once, for the `weighted` suites."""

from __future__ import annotations

import itertools as it
import random
from collections import Counter
from collections.abc import Callable

from families import nurses
from instances import Cell, Model, box, label


def kramer_mesner(t: int, k: int, times: int, prime: int, multiplier: int) -> Model:
    """Designs on prime + 1 points that are kept by x + 1 and x · multiplier, which fix the last point."""
    moves = [[*((a * x + b) % prime for x in range(prime)), prime] for a, b in ((1, 1), (multiplier, 0))]

    def orbits(size: int) -> list[list[Cell]]:
        seen: set[Cell] = set()
        found = []
        for first in it.combinations(range(prime + 1), size):
            if first not in seen:
                seen.add(first)
                found.append(orbit := [first])
                for block, move in ((block, move) for block in orbit for move in moves):
                    if (image := tuple(sorted(move[x] for x in block))) not in seen:
                        seen.add(image)
                        orbit.append(image)
        return found

    names = {orbit[0]: f"t{i}" for i, orbit in enumerate(orbits(t))}
    hits = (Counter(names[s] for b in orbit for s in it.combinations(b, t) if s in names) for orbit in orbits(k))
    options = [[f"{w}|{name}" for name, w in hit.items()] for hit in hits if max(hit.values()) <= times]
    return [f"{times}|{name}" for name in names.values()], [], options


def magic_squares(n: int) -> Model:
    def lines(r: int, c: int) -> list[str]:
        return [label("r", r), label("c", c), *["down"] * (r == c), *["up"] * (r + c == n - 1)]

    cells, values = box(n, n), range(1, n * n + 1)
    sums = sorted({f"{sum(values) // n}|{line}" for cell in cells for line in lines(*cell)})
    options = [[label("p", *c), f"v{v}", *(f"{v}|{line}" for line in lines(*c))] for c in cells for v in values]
    return [label("p", *c) for c in cells] + [f"v{v}" for v in values] + sums, [], options


def machines(count: int, jobs: int, seed: int) -> Model:
    """Generalised assignment: each job goes to one machine, whose time is limited."""
    rng = random.Random(seed)
    takes = {at: rng.randint(5, 25) for at in box(count, jobs)}
    room = [sum(takes[m, j] for j in range(jobs)) * 4 // (5 * count) for m in range(count)]
    options = [[f"j{j}", f"{time}|m{m}", f"|{rng.randint(10, 50)}"] for (m, j), time in takes.items()]
    return [f"j{j}" for j in range(jobs)] + [f"0:{most}|m{m}" for m, most in enumerate(room)], [], options


WEIGHTED_FAMILIES: dict[str, Callable[[], Model]] = {
    "design-6-14-7-4": lambda: kramer_mesner(6, 7, 4, prime=13, multiplier=1),
    "design-3-20-5-6": lambda: kramer_mesner(3, 5, 6, prime=19, multiplier=7),
    "hours-12": lambda: nurses(12, 28, seed=0, hours=True),
    "magic-4": lambda: magic_squares(4),
    "hours-12-costs": lambda: nurses(12, 14, seed=1, hours=True),
    "machines-10x100": lambda: machines(10, 100, seed=1),
}
