"""Problems from many fields, as people would model them, for the `wide` suites and questions.py."""

from __future__ import annotations

import itertools as it
import random
from collections.abc import Callable, Sequence

from instances import DIGITS, PENTOMINOES, Cell, Model, box, design, edge_matching, label, langford, pack, queens, tile

Graph = tuple[int, list[tuple[int, int]]]  # how many vertices, and the edges


def random_graph(n: int, m: int, seed: int) -> Graph:
    return n, sorted(random.Random(seed).sample(list(it.combinations(range(n), 2)), m))


def board_graph(n: int, joined: Callable[[int, int], bool]) -> Graph:
    """The cells of an n×n board, joined by how far apart their rows and columns are."""
    pairs = it.combinations(enumerate(box(n, n)), 2)
    return n * n, [(u, v) for (u, a), (v, b) in pairs if joined(abs(a[0] - b[0]), abs(a[1] - b[1]))]


def mycielski(steps: int) -> Graph:
    n, edges = 2, [(0, 1)]
    for _ in range(steps):
        twins = [(u, n + v) for a, b in edges for u, v in ((a, b), (b, a))]
        n, edges = 2 * n + 1, edges + twins + [(n + v, 2 * n) for v in range(n)]
    return n, edges


def touching(graph: Graph) -> list[list[int]]:
    """For each vertex, the numbers of its edges."""
    edges: list[list[int]] = [[] for _ in range(graph[0])]
    for e, ends in enumerate(graph[1]):
        for v in ends:
            edges[v].append(e)
    return edges


def priced(model: Model, cost: Callable[[list[str]], int]) -> Model:
    return model[0], model[1], [[*option, f"|{cost(option)}"] for option in model[2]]


def colouring(graph: Graph, colours: int) -> Model:
    return (
        [f"v{v}" for v in range(graph[0])],
        [f"e{e}{DIGITS[10 + c]}" for e in range(len(graph[1])) for c in range(colours)],
        [
            [f"v{v}", *(f"e{e}{DIGITS[10 + c]}" for e in edges)]
            for v, edges in enumerate(touching(graph))
            for c in range(colours)
        ],
    )


def independent_sets(graph: Graph) -> Model:
    return (
        [f"0:1|v{v}" for v in range(graph[0])],
        [f"e{e}" for e in range(len(graph[1]))],
        [[f"v{v}", *(f"e{e}" for e in edges)] for v, edges in enumerate(touching(graph))],
    )


def dominating_sets(graph: Graph) -> Model:
    near = [sorted({v, *(u for e in edges for u in graph[1][e])}) for v, edges in enumerate(touching(graph))]
    return [f"1:{len(us)}|v{v}" for v, us in enumerate(near)], [], [[f"v{u}" for u in us] for us in near]


def set_cover(items: int, sets: int, size: int, seed: int) -> Model:
    rng = random.Random(seed)
    options = [[f"i{i}" for i in sorted(rng.sample(range(items), size))] for _ in range(sets)]
    most = {f"i{i}": sum(f"i{i}" in option for option in options) for i in range(items)}
    return [f"1:{n}|{name}" for name, n in most.items() if n], [], options


def three_sat(variables: int, clauses: int, seed: int) -> Model:
    """A clause is an item; an option names its first true literal."""
    rng, options = random.Random(seed), []
    for c in range(clauses):
        literals = [(v, rng.randrange(2)) for v in rng.sample(range(variables), 3)]
        for k in range(3):
            options.append([f"c{c}", *(f"x{v}:{s ^ (j < k)}" for j, (v, s) in enumerate(literals[: k + 1]))])
    return [f"c{c}" for c in range(clauses)], [f"x{v}" for v in range(variables)], options


def graceful(graph: Graph) -> Model:
    """Distinct labels 0…m on the vertices, so that the edges' differences are 1…m."""
    n, edges = graph
    m = len(edges)
    return (
        [label(p, i) for p, first in (("d", 1), ("e", 0)) for i in range(first, first + m)],
        [label("v", v) for v in range(n)] + [label("l", x) for x in range(m + 1)],
        [
            [label("d", abs(x - y)), label("e", e)]
            + [f"{label(p, i)}:{DIGITS[j]}" for p, i, j in (("v", u, x), ("v", v, y), ("l", x, u), ("l", y, v))]
            for e, (u, v) in enumerate(edges)
            for x, y in it.permutations(range(m + 1), 2)
        ],
    )


def prism(k: int, copies: int) -> Graph:
    """Complete graphs on k vertices, joined in a path."""
    inside = [(k * c + a, k * c + b) for c in range(copies) for a, b in it.combinations(range(k), 2)]
    return k * copies, inside + [(v, v + k) for v in range(k * (copies - 1))]


def squares(side: int, counts: dict[int, str]) -> Model:
    """A square cut into smaller ones; `counts` has the bounds for each size."""
    return (
        [f"{bounds}{label('s', k)}" for k, bounds in counts.items()] + [label("c", *c) for c in box(side, side)],
        [],
        [
            [label("s", k), *(label("c", r + i, c + j) for i, j in box(k, k))]
            for k in counts
            for r, c in box(side - k + 1, side - k + 1)
        ],
    )


def polyominoes(n: int) -> dict[str, str]:
    """One picture of each free polyomino of n cells."""

    def least(cells: frozenset[Cell]) -> tuple[Cell, ...]:
        turns = ([(a * c[t], b * c[1 - t]) for c in cells] for t in (0, 1) for a in (1, -1) for b in (1, -1))
        return min(tuple(sorted((r - min(x for x, _ in t), c - min(y for _, y in t)) for r, c in t)) for t in turns)

    found: set[tuple[Cell, ...]] = {((0, 0),)}
    for _ in range(n - 1):
        steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
        grown = (frozenset({*p, (r + i, c + j)}) for p in found for r, c in p for i, j in steps)
        found = {least(g) for g in grown if len(g) > len(next(iter(found)))}
    return {
        label("P", k): "/".join("".join(".#"[(r, c) in p] for c in range(n)) for r in range(n))
        for k, p in enumerate(sorted(found))
    }


def roster(people: int, days: int, needs: Sequence[int], seed: int) -> Model:
    """Shifts a day, a band of work each, no early shift after a night, and days off."""
    rng, shifts = random.Random(seed), range(len(needs))
    share = days * sum(needs) // people
    options = []
    for p, d, s in box(people, days, len(needs)):
        if rng.random() < 0.8:
            rest = [label("n", p, d + 1)] * (s == shifts[-1]) + [label("n", p, d)] * (s == 0)
            options.append([label("s", d, s), label("p", p), label("w", p, d // 7), label("d", p, d), *rest])
    return (
        [f"{needs[s]}|{label('s', d, s)}" for d in range(days) for s in shifts]
        + [f"{share}:{share + 1}|{label('p', p)}" for p in range(people)]
        + [f"0:5|{label('w', p, w)}" for p, w in box(people, (days + 6) // 7)],
        [label(x, p, d) for x in "dn" for p, d in box(people, days + 1)],
        options,
    )


def tables(n: int, total: int) -> Model:
    """0/1 matrices with one sum in every row and column."""
    return (
        [f"{total}|{label(p, i)}" for p in "rc" for i in range(n)],
        [],
        [[label("r", r), label("c", c)] for r, c in box(n, n)],
    )


def at_random(model: Model, low: int, high: int, seed: int) -> Model:
    rng = random.Random(seed)
    return priced(model, lambda _: rng.randint(low, high))


def queen_moves(a: int, b: int) -> bool:
    return a == b or not a * b


def king_moves(a: int, b: int) -> bool:
    return max(a, b) == 1


def rook_steps(a: int, b: int) -> bool:
    return a + b == 1


def nurses(people: int, days: int, seed: int, hours: bool = False) -> Model:
    """Early, late and night shifts with rest rules, and a band of shifts, or of hours, for each nurse."""
    length, need = {"E": 3, "L": 4, "N": 6}, {"E": people // 4, "L": people // 4, "N": people // 6}
    weight = length if hours else dict.fromkeys(length, 1)
    mean = days * sum(weight[s] * need[s] for s in need) / people
    aims, slack = [round(mean * (12 if n % 3 else 9) / 11) for n in range(people)], 2 if hours else 1
    options = []
    for n, d in box(people, days):
        rest = {"E": [("a", d), ("b", d)], "L": [("a", d), ("b", d + 1)], "N": [("a", d + 1)]}
        weeks = [label("w", n, e) for e in range(max(0, d - 5), min(d + 1, days - 5))]
        for s in need:
            load = f"{weight[s]}|" * hours + label("h", n)
            options.append([label(s, d), label("d", n, d), load, *weeks, *(label(x, n, e) for x, e in rest[s])])
    primary = [f"{need[s]}|{label(s, d)}" for d in range(days) for s in need]
    primary += [f"{aim - slack}:{aim + slack}|{label('h', n)}" for n, aim in enumerate(aims)]
    primary += [f"0:5|{label('w', *at)}" for at in box(people, days - 5)]
    model = primary, [label(x, *at) for x in "abd" for at in box(people, days + 1)], options
    return at_random(model, 0, 500, seed) if seed else model


def strip(cells: int, pieces: str = "") -> Model:
    """A strip cut into pieces of one and two cells; `pieces` bounds their number."""
    options = [[f"i{i + k}" for k in range(n)] + ["n"] * bool(pieces) for n in (1, 2) for i in range(cells - n + 1)]
    return [f"i{i}" for i in range(cells)] + [f"{pieces}n"] * bool(pieces), [], options


def fewest(model: Model) -> Model:
    return priced(model, lambda _: 1)


HOLED_SQUARE = [c for c in box(15, 15) if not (6 <= c[0] <= 8 and 5 <= c[1] <= 9)]

FAMILIES: dict[str, Callable[[], Model]] = {
    # Every solution is visited.
    "3sat-120": lambda: three_sat(120, 470, seed=1),
    "graceful-k3p3": lambda: graceful(prism(3, 3)),
    "queen-7-colours": lambda: colouring(board_graph(7, queen_moves), 7),
    "roster-5": lambda: roster(5, 6, [2, 1, 1], seed=2),
    # Only the number of solutions is wanted.
    "independent-100": lambda: independent_sets(random_graph(100, 200, seed=1)),
    "3sat-70": lambda: three_sat(70, 175, seed=1),
    "4-colourings-42": lambda: colouring(random_graph(42, 82, seed=1), 4),
    "dominating-9x9": lambda: dominating_sets(board_graph(9, rook_steps)),
    "kings-14x14": lambda: independent_sets(board_graph(14, king_moves)),
    "tables-10": lambda: tables(10, 5),
    # One solution is wanted, or the proof that there is none.
    "3-colouring-300": lambda: colouring(random_graph(300, 700, seed=1), 3),
    "mycielski-47": lambda: colouring(mycielski(4), 5),
    "queen-8-with-9": lambda: colouring(board_graph(8, queen_moves), 9),
    "3sat-225": lambda: three_sat(225, 980, seed=1),
    "graceful-k4p3": lambda: graceful(prism(4, 3)),
    "hexominoes": lambda: pack(HOLED_SQUARE, polyominoes(6)),
    "y-cube": lambda: tile(box(5, 5, 5), PENTOMINOES["Y"]),
    "langford-100": lambda: langford(100),
    "roster-20": lambda: roster(20, 28, [5, 5, 4], seed=1),
    "partridge-8": lambda: squares(36, {k: f"{k}|" for k in range(1, 9)}),
    "steiner-2-4-25": lambda: design(25, 4),
    # The cheapest is wanted.
    "cover-200x1000": lambda: at_random(set_cover(200, 1000, 6, seed=1), 1, 100, seed=1),
    "cover-60-fewest": lambda: fewest(set_cover(60, 200, 5, seed=1)),
    "dominating-12x12": lambda: fewest(dominating_sets(board_graph(12, rook_steps))),
    "independent-120": lambda: at_random(independent_sets(random_graph(120, 700, seed=1)), -100, -1, seed=1),
    "trominoes-18x18": lambda: at_random(tile(box(18, 18), "###", "##/#."), 1, 100, seed=1),
    "quilt-13": lambda: fewest(squares(13, {k: "0:169|" for k in range(1, 13)})),
    "nurses-36": lambda: nurses(36, 28, seed=1),
    # For questions.py.
    "queens-200": lambda: queens(200),
    "nurses-12": lambda: nurses(12, 28, seed=0),
    "strip-in-110-pieces": lambda: strip(200, "110|"),
    "strip-50000": lambda: strip(50000),
    "edges-6x6-costs": lambda: at_random(edge_matching(6, 5, seed=4), 0, 99, seed=1),
    "domino-6x10": lambda: tile(box(6, 10), "##"),
    "steiner-15-all": lambda: design(15, 3),
}
