"""Problems in the caller's terms, against brute force."""

import gzip
import itertools
import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import scipy.sparse

import pavane

HERE = Path(__file__).parent
MATRIX = [[1, 0, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1], [0, 0, 0]]


def test_every_question_agrees_with_brute_force(cases):
    for problem, given, expected, costs in cases:
        assert sorted(problem.solutions(**given)) == sorted(expected)
        assert (problem.count(**given), problem.count(2, **given)) == (len(expected), min(2, len(expected)))
        assert problem.is_unique(**given) == (len(expected) == 1)
        assert problem.solve(**given) in (expected or [None])
        assert problem.sample(seed=1, **given) in (expected or [None])
        assert (problem.explain(**given) is None) == bool(expected)
        prices = sorted(sum(costs[label] for label in own) for own in expected)
        assert [cost for _, cost in problem.cheapest(3, **given)] == prices[:3]
        assert all(map(problem.is_solution, expected))


def test_counts_for_each_option_agree_with_brute_force(cases):
    for problem, given, expected, costs in cases:
        found = pickle.loads(pickle.dumps(problem.count_per_option(**given)))
        assert found == (len(expected), {label: sum(label in own for own in expected) for label in costs})
        assert found.forced == [label for label in costs if expected and all(label in own for own in expected)]
        assert found.useless == [label for label in costs if not any(label in own for own in expected)]
    free = pavane.Problem([["a"]] * 100, bounds={"a": (0, None)})
    assert free.count_per_option() == (2**100, dict.fromkeys(range(100), 2**99))


def test_verify_raises_for_all_but_a_solution(cases):
    for problem, _, _, costs in cases[:10]:
        solutions = list(problem.solutions())
        for chosen in (list(own) for size in range(4) for own in itertools.combinations(costs, size)):
            if chosen in solutions:
                problem.verify(chosen)
            else:
                with pytest.raises(ValueError, match="not a solution"):
                    problem.verify(chosen)
    with pytest.raises(ValueError, match=r"item `y` allows 1, but gets 2 \('A', 'B'\)"):
        pavane.Problem({"A": ["x", "y"], "B": ["y"]}).verify(["A", "B"])


def test_costs_can_be_replaced_or_dropped(cases):
    for problem, given, expected, costs in cases[:50]:
        other = problem.with_costs({label: -cost / 4 for label, cost in costs.items()})
        prices = sorted(sum(-costs[label] / 4 for label in own) for own in expected)
        assert [cost for _, cost in other.cheapest(3, **given)] == prices[:3]
        assert other.options == tuple(costs) and problem.cost(problem.options) == sum(costs.values())
    priced = pavane.Problem([[1], [1]], costs=[0.5, 2])
    assert priced.with_costs(None).to_text() == pavane.Problem([[1], [1]]).to_text()
    assert priced.options == range(2)


def test_the_plan_names_the_engine_that_will_run(queens):
    assert (queens(6).plan().engine, queens(6).plan(engine="links").engine) == ("tuned", "links")
    wide = pavane.Problem([["a"]] * 600, bounds=300).plan()
    assert wide.engine == "links" and "bound" in wide.reason
    stats = pavane.Stats()
    assert queens(6).count(engine="links", stats=stats) == 4
    assert [name for name, _ in stats.methods] == ["listing"] and stats.profile[0] == 6


def test_roles_are_inferred():
    options = [["a", "x"], ["b", "x"], ["a"], ["b"]]
    assert pavane.Problem(options).count() == 2
    assert pavane.Problem(options, primary=["a", "b"]).count() == 3
    assert pavane.Problem(options, secondary={"x"}).count() == 3
    assert pavane.Problem(options, primary=["a", "b", "c", "x"]).solve() is None
    assert pavane.Problem([{"a": None, "x": 1}, {"b": None, "x": 1}, {"b": None, "x": 2}]).solve() == [0, 1]
    assert pavane.Problem([]).solve() == []


def test_counts_are_exact_python_integers():
    assert pavane.Problem([["a"]] * 200, bounds={"a": (0, None)}).count() == 2**200
    assert pavane.Problem([["a"]] * 4, bounds={"a": range(1, 3)}).count() == 10


@pytest.mark.parametrize(
    "convert",
    [
        list,
        np.array,
        np.asfortranarray,
        lambda rows: np.array(rows, dtype=bool),
        lambda rows: np.array(rows, dtype=">f4"),
        lambda rows: np.repeat(np.array(rows)[::-1], 2, axis=1)[::-1, ::2],
        lambda rows: list(np.array(rows, dtype=bool)),
        scipy.sparse.csr_matrix,
        scipy.sparse.csc_array,
        scipy.sparse.dok_array,
        lambda _: scipy.sparse.coo_array(([1, 1, 1, 1, 1, 0], ([0, 1, 2, 2, 3, 4], [0, 1, 1, 2, 2, 0]))),
    ],
)
def test_a_matrix_may_come_in_any_container(convert):
    assert sorted(pavane.Problem.from_matrix(convert(MATRIX)).solutions()) == [[0, 1, 3], [0, 2]]
    assert pavane.Problem.from_matrix(convert(MATRIX), secondary=[2]).count() == 2


def test_files_are_read_with_their_warnings_and_errors(tmp_path):
    ferries = pavane.Problem.from_file(HERE.parents[1] / "examples/ferries.dlx")
    assert ferries.cheapest().cost == 35
    assert ferries.option(ferries.cheapest().options[0]) == ["puffin", "seal"]
    assert pavane.Problem.from_text(ferries.to_text("dlx")).count() == ferries.count()
    with pytest.warns(UserWarning, match="primary"):
        pavane.Problem.from_text("a | x\na\nx", "dlx")
    with pytest.raises(FileNotFoundError, match="missing"):
        pavane.Problem.from_file(tmp_path / "missing")
    (tmp_path / "bad.dlx").write_text("alpha\nalpah")
    with pytest.raises(ValueError, match="line 2.*did you mean `alpha`"):
        pavane.Problem.from_file(tmp_path / "bad.dlx")


def test_the_native_reader_decodes_and_each_warning_names_its_file(tmp_path):
    (path := tmp_path / "old.dlx").write_bytes(gzip.compress(b"\x93a b\n\x93a"))
    with pytest.warns(UserWarning) as caught:
        assert pavane.Problem.from_file(path).items == ("“a", "b")
    unheld, decoded = sorted(str(warning.message) for warning in caught)
    assert "old.dlx: item `b` is in no option" in unheld and "Windows-1252" in decoded
    assert {warning.filename for warning in caught} == {__file__}


def test_an_explanation_is_in_the_callers_terms():
    why = pavane.Problem({"A": [(0, 0), 1], "B": [1, 2], "C": [2]}).explain(force=["B"])
    assert (why.reason, why.items[0], why.forced) == ("shortage", (0, 0), ["B"])
    assert "option 'B'" in str(why) and "(0, 0)" in str(why)
    assert "option 1" in str(pavane.Problem([[0, 1], [1, 2], [2]]).explain(force=[1]))


def test_only_a_conflict_says_whether_it_is_minimal():
    conflict = pavane.Problem.from_text("a b c | x\na x:1\nb x:2\nc\n").explain()
    assert (conflict.reason, conflict.minimal) == ("conflict", True)
    assert len(conflict) == 7 and pickle.loads(pickle.dumps(conflict)).minimal
    assert pavane.Problem([[0, 1], [1, 2], [0, 2]]).explain().minimal is None


def test_results_do_not_depend_on_the_hash_seed():
    script = """
import itertools, pavane
pairs = [{frozenset((a, a + "'")), frozenset((b, b + "'"))} for a, b in itertools.combinations("abcdefgh", 2)]
problem = pavane.Problem(pairs, primary=set().union(*pairs))
print(problem.solve(), list(problem.solutions()), problem.sample(5, seed=1), problem.explain(force={0, 1}))
"""
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "123"
    ]
    assert len(set(runs)) == 1


def test_importing_loads_nothing_heavy():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import pavane, sys; print(*sys.modules)"], text=True
    ).split()
    assert not {"numpy", "pandas", "scipy", "dask", "typing_extensions", "concurrent", "json"} & set(loaded)


ONE = pavane.Problem([[1]])


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: pavane.Problem(5), TypeError, "options must be a collection"),
        (lambda: pavane.Problem({(1,), (2,)}), TypeError, "a list or a dict"),
        (lambda: pavane.Problem(["a b"]), TypeError, "option 0 .* split it"),
        (lambda: pavane.Problem({"A": [[1]]}), TypeError, "option 'A' holds an? .*unhashable"),
        (lambda: pavane.Problem([[1], [2, 2]]), ValueError, "option 1 holds 2 twice"),
        (lambda: pavane.Problem([[1, 3]], [1], [2]), ValueError, "3, which is neither"),
        (lambda: pavane.Problem([[1]], [1], [1]), ValueError, "1 is secondary"),
        (lambda: pavane.Problem([{1: "red"}], [1]), ValueError, "only a secondary item"),
        (lambda: pavane.Problem([[1]], bounds={2: 1}), ValueError, "no such item"),
        (lambda: pavane.Problem([[1]], bounds={1: (2, 1)}), ValueError, "lower bound"),
        (lambda: pavane.Problem([[1]], bounds={1: -1}), ValueError, "at least 0"),
        (lambda: pavane.Problem([[1]], costs=["1"]), TypeError, "must be an integer"),
        (lambda: pavane.Problem([[1]], costs=[2**63]), ValueError, "at most"),
        (lambda: pavane.Problem([[1]], costs=[1, 2]), ValueError, "each of the 1 options"),
        (lambda: pavane.Problem.from_matrix([[1, 2]]), ValueError, "row 0, column 1 is 2"),
        (lambda: pavane.Problem.from_matrix([[1, "0"]]), ValueError, "neither 0 nor 1"),
        (lambda: pavane.Problem.from_matrix([[1, 0], [1]]), ValueError, "row 1 has 1"),
        (lambda: pavane.Problem.from_matrix(np.ones(3)), ValueError, "2 dimensions"),
        (lambda: pavane.Problem.from_matrix(np.array([[np.nan]])), ValueError, "nan"),
        (lambda: pavane.Problem.from_text("a", "yaml"), ValueError, "no format"),
        (lambda: ONE.solve(force=[1]), ValueError, "no option 1"),
        (lambda: ONE.solutions(forbid=[-1]), ValueError, "at least 0"),
        (lambda: ONE.count(timeout=float("nan")), ValueError, "timeout"),
        (lambda: ONE.count(timeout="1"), TypeError, "timeout"),
        (lambda: ONE.count(threads=10**30), ValueError, "threads"),
        (lambda: ONE.count(thread=2), TypeError, "unexpected keyword 'thread'"),
        (lambda: ONE.count(progress=3), TypeError, "progress"),
        (lambda: ONE.count(executor=3), TypeError, "submit"),
        (lambda: ONE.sample(1, seed=-1), ValueError, "seed"),
        (lambda: ONE.solutions(engine="dlx"), ValueError, "'dlx' is no engine; there are auto, links"),
        (lambda: ONE.estimate(0), ValueError, "probes must be at least 1"),
        (lambda: ONE.estimate(seed=None), TypeError, "seed must be an integer"),
        (lambda: ONE.count_per_option(limit=1), TypeError, "unexpected keyword 'limit'"),
        (lambda: ONE.simplify(force=[1]), ValueError, "no option 1"),
        (lambda: ONE.simplify().restore([1]), ValueError, "no option 1"),
        (lambda: ONE.simplify().restore([0, 0]), ValueError, "option 0 is given twice"),
        (lambda: ONE.simplify().restore(None), TypeError, "options must be a collection"),
        (lambda: ONE.verify([0, 0]), ValueError, "twice"),
        (lambda: ONE.with_costs([1, 2]), ValueError, "each of the 1 options"),
    ],
)
def test_bad_input_raises_with_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_a_seed_varies_the_first_solution():
    problem = pavane.Problem([[row, -1 - column] for row in range(6) for column in range(6)])
    solved = [problem.solve(seed=seed) for seed in range(10)]
    assert len({str(solution) for solution in solved}) >= 8
    assert problem.solve(seed=3, threads=1) == solved[3]
    assert sorted(problem.solutions(seed=1)) == sorted(problem.solutions())
    with pytest.raises(ValueError, match="seed"):
        problem.solve(seed=-1)


def test_a_trace_speaks_of_the_callers_items_and_options():
    problem = pavane.Problem({"A": [1, (2, 3)], "B": [(2, 3)], "C": [1]})
    stats = pavane.Stats()
    steps = list(problem.trace(stats=stats))
    assert steps[1] == {"step": "cover", "level": 0, "item": 1, "left": None, "right": (2, 3)}
    assert steps[3] == {
        "step": "unlink",
        "level": 0,
        "option": "A",
        "item": (2, 3),
        "above": None,
        "below": "B",
        "size": 1,
    }
    assert [step["options"] for step in steps if step["step"] == "solution"] == [["A"], ["B", "C"]]
    assert stats.profile == [2, 1]
    assert [step["option"] for step in problem.trace(force=["C"]) if step["step"] == "try"] == ["B"]


def test_an_endless_trace_is_made_as_it_is_wanted():
    problem = pavane.Problem([[item] for item in range(100)] * 2)
    assert next(step for step in problem.trace() if step["step"] == "solution")["level"] == 100


def test_a_program_answers_in_its_own_names():
    text = "Minimize\n 5 van + 4 bike + 3 cart\nSubject To\n kg: 4 van + 3 bike + 2 cart >= 5\nBinary\n van bike cart\nEnd\n"
    problem = pavane.Problem.from_text(text, "lp")
    for copy in (problem, pickle.loads(pickle.dumps(problem))):
        assert copy.cheapest().options == ["bike", "cart"]
        assert copy.cheapest(forbid=["bike"]).options == ["van", "cart"]


def test_a_weighted_column_called_cost_gets_a_warning():
    with pytest.warns(UserWarning, match="taken for an item"):
        pavane.Problem.from_matrix({"van": {"kg": 4, "cost": 5}}, weighted=True, bounds=9)
