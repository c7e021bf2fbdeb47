"""Labelled arguments: dicts, other mappings, Series and DataFrames."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

from pavane import Problem

OPTIONS = {"a": ["x"], "b": ["y"], "c": ["x", "y"]}
ROWS = [[1, 0], [0, 1], [1, 1]]

pytestmark = pytest.mark.filterwarnings("error")


class Lookup:
    """A mapping only in that it has the two methods which `dict` asks for."""

    def __init__(self, entries):
        self.entries = entries

    def keys(self):
        return self.entries.keys()

    def __getitem__(self, key):
        return self.entries[key]


def frame(index="abc", columns="xy"):
    return pd.DataFrame(ROWS, index=list(index), columns=list(columns))


@pytest.mark.parametrize("mapping", [dict, pd.Series, Lookup])
def test_every_kind_of_mapping_goes_by_label(mapping):
    costs, bounds = mapping({"c": 1, "a": 5, "b": 7}), mapping({"y": 2, "x": 1})
    assert Problem(OPTIONS, costs=costs).cheapest() == (["c"], 1)
    assert Problem(mapping(OPTIONS), costs=costs, bounds=bounds).cheapest() == (["b", "c"], 8)
    assert Problem.from_matrix(frame(), costs=costs, bounds=bounds).cheapest() == (["b", "c"], 8)
    assert Problem.from_matrix(dict(zip("abc", ROWS)), costs=costs).cheapest() == (["c"], 1)


def test_an_option_is_any_mapping_or_the_values_of_a_series():
    assert Problem([Lookup({"p": None, "x": "red"}), Lookup({"q": None, "x": "red"})]).solve() == [0, 1]
    table = pd.DataFrame({"option": list("abcc"), "item": list("xyxy")})
    assert sorted(Problem(dict(list(table.groupby("option")["item"]))).solutions()) == [["a", "b"], ["c"]]


def test_a_default_index_goes_by_position_unless_it_matches_the_labels():
    costs = pd.Series([5, 7, 1])
    assert Problem(OPTIONS, costs=costs).cheapest() == (["c"], 1)
    assert Problem(pd.Series(list(OPTIONS.values())), costs=costs).cheapest() == ([2], 1)
    assert Problem.from_matrix(frame([1, 2, 3]), costs=costs).cheapest() == ([3], 1)
    assert Problem.from_matrix(frame([2, 1, 0]), costs=costs).cheapest() == ([0], 5)


def test_labels_beside_options_without_any_get_a_warning():
    with pytest.raises(ValueError, match="in another order"):
        Problem.from_matrix(ROWS, costs=pd.Series({2: 1, 0: 5, 1: 7}))
    with pytest.warns(UserWarning, match="read in order"):
        assert Problem.from_matrix(ROWS, costs=pd.Series({"a": 5, "b": 7, "c": 1})).cheapest() == ([2], 1)


@pytest.mark.parametrize("table", [frame(), frame().astype("Int64"), frame().astype(bool), frame().to_dict("index")])
def test_the_labels_of_a_table_become_names(table):
    problem = Problem.from_matrix(table, secondary=["y"])
    assert (problem.items, problem.option("c")) == (("x", "y"), ["x", "y"])
    assert sorted(problem.solutions()) == [["a"], ["c"]]
    assert problem.explain(forbid=["a", "c"]).forbidden == ["a", "c"]
    assert "'a'" in str(problem.explain(forbid=["a", "c"]))


def test_labelled_rows_may_differ_in_order_and_leave_out_zeros():
    for rows in ([{"x": 1}, {"y": True, "x": False}], [pd.Series({"x": 1, "y": 0}), pd.Series({"y": 1, "x": 0})]):
        problem = Problem.from_matrix(rows)
        assert (problem.solve(), problem.option(1)) == ([0, 1], ["y"])


def test_positions_do_for_a_table_unless_they_could_be_labels():
    problem = Problem.from_matrix(frame(), bounds={1: (1, 2)}, costs={2: 9})
    for same in (problem, pickle.loads(pickle.dumps(problem))):
        assert same.cheapest(force=[2], forbid=[np.int64(1)]) == (["c"], 9)
        assert same.is_solution([0, 1]) and same.option(0) == ["x"]
    assert Problem.from_matrix(frame(), secondary=[1], costs=[5, 7, 9]).cheapest() == (["a"], 5)
    assert Problem.from_matrix(frame([10, 20, 30])).solve(force=[0]) == [10, 20]
    assert Problem.from_matrix(frame([2, 1, 0])).solve(force=[0]) == [0]
    assert Problem.from_matrix(pd.DataFrame(ROWS)).solve(force=[0]) == [0, 1]


@pytest.mark.parametrize("index", [[0, 1, 0], ["a", np.nan, "c"]])
def test_an_index_that_cannot_name_the_rows_leaves_them_their_positions(index):
    with pytest.warns(UserWarning, match="options go by their positions"):
        assert Problem.from_matrix(frame(index)).solve(force=[2]) == [2]


@pytest.mark.parametrize(
    "mask",
    [
        [False, False, True],
        np.array([False, False, True]),
        pd.Series([False, False, True]),
        pd.Series({"c": True, "b": False, "a": False}),
        {"a": False, "c": True},
    ],
)
def test_a_mask_picks_options(mask):
    for problem in (Problem(OPTIONS), Problem.from_matrix(frame())):
        assert (problem.solve(force=mask), problem.solve(forbid=mask)) == (["c"], ["a", "b"])
        assert problem.is_solution(mask)


def test_a_mask_picks_items():
    mask = pd.Series({"y": True, "x": False})
    assert sorted(Problem(OPTIONS, secondary=mask).solutions()) == [["a"], ["c"]]
    assert sorted(Problem(OPTIONS, primary=mask.to_dict()).solutions()) == [["b"], ["c"]]
    assert sorted(Problem.from_matrix(frame(), secondary=mask).solutions()) == [["a"], ["c"]]
    assert sorted(Problem.from_matrix(ROWS, secondary=[False, True]).solutions()) == [[0], [2]]


def test_values_that_are_no_mask_stay_labels():
    assert Problem(OPTIONS).solve(force=pd.Series(["c"], index=["a"])) == ["c"]
    assert Problem({False: ["x"], True: ["x"]}).solve(force=[True]) == [True]
    with pytest.warns(UserWarning, match="0s and 1s"):
        assert Problem(OPTIONS, primary={"x": 0, "y": 1}).count() == 2


@pytest.mark.parametrize("index", [["a", "b", "c"], [10, 20, 30], [1, 0, 2]])
def test_labels_reach_the_text(index):
    problem = pickle.loads(pickle.dumps(Problem.from_matrix(frame(index))))
    names = list(map(str, index))
    assert [option["label"] for option in json.loads(problem.to_text())["options"]] == names
    assert problem.to_text("csv").splitlines()[1:] == [f"{name},{x},{y}" for name, (x, y) in zip(names, ROWS)]
    for format in ("json", "csv", "dlx"):
        assert sorted(Problem.from_text(problem.to_text(format), format).solutions()) == [[0, 1], [2]]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Problem(frame()), TypeError, "from_matrix"),
        (lambda: Problem(OPTIONS, costs=frame()), TypeError, "one of its columns"),
        (lambda: Problem(OPTIONS, bounds=frame()), TypeError, "a dict or a Series"),
        (lambda: Problem(OPTIONS).solve(force=frame()), TypeError, "one of its columns"),
        (lambda: Problem(OPTIONS, costs=pd.Series({"a": 1, "b": 2})), ValueError, "no value for the option 'c'"),
        (lambda: Problem(OPTIONS, costs=pd.Series({"a": 1, "b": 2, "d": 3})), ValueError, "'d', but there is no such"),
        (lambda: Problem(OPTIONS, costs=pd.Series([1, 2, 3], list("aab"))), ValueError, "'a' is in costs twice"),
        (lambda: Problem(OPTIONS, costs=pd.Series({"b": np.nan, "a": 1, "c": 2})), TypeError, "cost of 'b'.*nan"),
        (lambda: Problem(OPTIONS, bounds=pd.Series([1, 2], list("xx"))), ValueError, "'x' is in bounds twice"),
        (lambda: Problem(OPTIONS, bounds=pd.Series({"x": np.nan})), TypeError, "bound of 'x'.*nan"),
        (lambda: Problem({"a": ["x", np.nan]}), ValueError, "option 'a', nan is a missing value"),
        (lambda: Problem({"a": {"x": None, "y": pd.NA}}), ValueError, "option 'a', <NA> is a missing value"),
        (lambda: Problem(OPTIONS, primary=[True, False]), TypeError, "primary is a mask"),
        (lambda: Problem(OPTIONS).solve(force=[0]), ValueError, "no option 0"),
        (lambda: Problem(OPTIONS).solve(force=[True]), ValueError, "each of the 3 options"),
        (lambda: Problem.from_matrix(frame()).solve(force=np.array([0, 0, 1])), ValueError, "if it is a mask"),
        (lambda: Problem.from_matrix(frame([1, 2, 3])).solve(force=[0]), ValueError, "no option 0"),
        (lambda: Problem.from_matrix(frame(), costs=pd.Series([1, 2, 3], [2, 0, 1])), ValueError, "the label 2"),
        (lambda: Problem.from_matrix(frame(), costs={"a": 1, 0: 2}), ValueError, "two values for the option 'a'"),
        (lambda: Problem.from_matrix(frame(), secondary=["z"]), ValueError, "no column 'z'"),
        (lambda: Problem.from_matrix(frame().replace(0, np.nan)), ValueError, "row 'a', column 'y' is nan"),
        (lambda: Problem.from_matrix(frame().astype("Int64").replace(0, pd.NA)), ValueError, "row 'a', column 'y'"),
        (lambda: Problem.from_matrix([{0, 1}]), TypeError, "a set has no order"),
    ],
)
def test_labels_that_do_not_fit_raise(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_a_labelled_mask_of_numbers_is_refused(kind):
    with pytest.raises(ValueError, match="`True` and `False`"):
        Problem(OPTIONS).count(forbid=kind({"a": 0, "b": 0, "c": 1}))
    with pytest.raises(ValueError, match="`True` and `False`"):
        Problem(OPTIONS, primary=kind({"x": 1, "y": 0}))
