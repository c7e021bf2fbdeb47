#!/usr/bin/env python3
"""Run a general solver from PyPI on a DLX file.

    library_peers.py cadical|cpsat|ganak|highs|scip < FILE

The packages are python-sat, ortools, pyganak, highspy and pyscipopt. Prints the processor
seconds of the solver call alone, which favours the peer, and then its answer.
"""

from __future__ import annotations

import itertools as it
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from dlxfile import Problem, parse

Solve = Callable[[], object]


@dataclass
class Program:
    """A 0/1 program. The first variables are the options, and the rest are colours."""

    costs: list[int]
    sums: list[tuple[list[int], int, int]] = field(default_factory=list)  # variables, least, most
    colours: list[tuple[int, list[int]]] = field(default_factory=list)  # true if any of these options is


def program(problem: Problem) -> Program:
    holders: dict[str, list[int]] = defaultdict(list, {name: [] for name in problem.bounds})
    for index, option in enumerate(problem.options):
        for entry in option:
            holders[entry].append(index)
    made = Program(list(problem.costs))
    for entry in [entry for entry in holders if ":" in entry]:
        holders[entry.partition(":")[0]].append(len(made.costs))
        made.colours.append((len(made.costs), holders.pop(entry)))
        made.costs.append(0)
    made.sums = [(variables, *problem.bounds.get(name, (0, 1))) for name, variables in holders.items()]
    return made


def clauses(made: Program, pairwise_up_to: int) -> list[list[int]]:
    from pysat.card import CardEnc

    out: list[list[int]] = []
    top = len(made.costs)
    for colour, options in made.colours:
        out += [[-option - 1, colour + 1] for option in options] + [[-colour - 1, *(o + 1 for o in options)]]
    for variables, least, most in made.sums:
        literals = [variable + 1 for variable in variables]
        out += [literals] * (least == 1)
        counters = [(CardEnc.atleast, least)] * (least > 1)
        if most == 1 and len(literals) <= pairwise_up_to:
            out += [[-a, -b] for a, b in it.combinations(literals, 2)]
        elif most < len(literals):
            counters.append((CardEnc.atmost, most))
        for encode, bound in counters:
            counter = encode(literals, bound, top_id=top)
            top = max(top, counter.nv)
            out += counter.clauses
    return out


def cadical(made: Program) -> Solve:
    from pysat.solvers import Solver

    solver = Solver(name="cadical195", bootstrap_with=clauses(made, 30))
    return lambda: "some" if solver.solve() else "none"


def ganak(made: Program) -> Solve:
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(len(made.costs))
    counter.add_clauses(clauses(made, 100))
    counter.set_sampling_set(range(1, len(made.costs) + 1))
    solve: Solve = counter.count
    return solve


def cpsat(made: Program) -> Solve:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    x = [model.new_bool_var("") for _ in made.costs]
    for variables, least, most in made.sums:
        model.add_linear_constraint(cp_model.LinearExpr.sum([x[v] for v in variables]), least, most)
    for colour, options in made.colours:
        model.add_bool_and([~x[option] for option in options]).only_enforce_if(~x[colour])
    solver.parameters.num_workers = 1
    if any(made.costs):
        model.minimize(cp_model.LinearExpr.weighted_sum(x, made.costs))
        solver.parameters.linearization_level = 2

    def solve() -> object:
        if solver.solve(model) != cp_model.OPTIMAL:
            return "none"
        return round(solver.objective_value) if any(made.costs) else "some"

    return solve


def highs(made: Program) -> Solve:
    import highspy

    solver, n = highspy.Highs(), len(made.costs)
    for key, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}.items():
        solver.setOptionValue(key, value)
    solver.addVars(n, [0] * n, [1] * n)
    solver.changeColsCost(n, list(range(n)), made.costs)
    solver.changeColsIntegrality(n, list(range(n)), [highspy.HighsVarType.kInteger] * n)
    for variables, least, most in made.sums:
        weights = Counter(variables)
        solver.addRow(least, most, len(weights), list(weights), list(weights.values()))
    for colour, options in made.colours:
        for option in options:
            solver.addRow(0, 1, 2, [colour, option], [1, -1])

    def solve() -> object:
        solver.run()
        if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return "none"
        return round(solver.getObjectiveValue()) if any(made.costs) else "some"

    return solve


def scip(made: Program) -> Solve:
    from pyscipopt import Model, quicksum

    model = Model()
    model.hideOutput()
    x = [model.addVar(vtype="B", obj=cost) for cost in made.costs]
    for variables, least, most in made.sums:
        model.addCons(least <= (quicksum(x[v] for v in variables) <= most))
    for colour, options in made.colours:
        for option in options:
            model.addCons(x[option] <= x[colour])

    def solve() -> object:
        model.optimize()
        if model.getStatus() != "optimal":
            return "none"
        return round(model.getObjVal()) if any(made.costs) else "some"

    return solve


PEERS = {peer.__name__: peer for peer in (cadical, cpsat, ganak, highs, scip)}

if __name__ == "__main__":
    solve = PEERS[sys.argv[1]](program(parse(sys.stdin.read())))
    start = time.process_time()
    answer = solve()
    print(time.process_time() - start, answer)
