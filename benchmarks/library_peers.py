#!/usr/bin/env python3
"""Run CaDiCaL (PyPI: python-sat) or HiGHS (PyPI: highspy) on a DLX file without colours or bounds.

    library_peers.py cadical|highs < FILE

Prints the seconds of the solver call alone, which favours the peer.
"""

from __future__ import annotations

import itertools as it
import sys
import time
from collections import defaultdict
from collections.abc import Callable

from dlxfile import Problem, parse


def columns(problem: Problem) -> dict[str, list[int]]:
    holders: dict[str, list[int]] = defaultdict(list, {name: [] for name in problem.bounds})
    for index, option in enumerate(problem.options):
        for name in option:
            holders[name].append(index)
    return holders


def cadical(problem: Problem) -> Callable[[], object]:
    from pysat.card import CardEnc
    from pysat.solvers import Solver

    solver, top = Solver(name="cadical195"), len(problem.options)
    for name, holders in columns(problem).items():
        literals = [index + 1 for index in holders]
        if name in problem.bounds:
            solver.add_clause(literals)
        if len(literals) <= 30:
            solver.append_formula([[-a, -b] for a, b in it.combinations(literals, 2)])
        else:
            ladder = CardEnc.atmost(literals, 1, top_id=top)
            top = ladder.nv
            solver.append_formula(ladder.clauses)
    solve: Callable[[], object] = solver.solve
    return solve


def highs(problem: Problem) -> Callable[[], object]:
    import highspy

    solver, n = highspy.Highs(), len(problem.options)
    for key, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}.items():
        solver.setOptionValue(key, value)
    solver.addVars(n, [0] * n, [1] * n)
    solver.changeColsCost(n, list(range(n)), problem.costs)
    solver.changeColsIntegrality(n, list(range(n)), [highspy.HighsVarType.kInteger] * n)
    for name, holders in columns(problem).items():
        solver.addRow(int(name in problem.bounds), 1, len(holders), holders, [1] * len(holders))
    solve: Callable[[], object] = solver.run
    return solve


if __name__ == "__main__":
    solve = {"cadical": cadical, "highs": highs}[sys.argv[1]](parse(sys.stdin.read()))
    start = time.perf_counter()
    solve()
    print(time.perf_counter() - start)
