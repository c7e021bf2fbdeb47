"""The drop-in functions, beside the packages that they stand in for."""

import random

import exact_cover
import numpy as np
import pandas as pd
import pytest
import xcover

import pavane


def canonical(solutions):
    return sorted(sorted(map(int, solution)) for solution in solutions)


def matrices():
    """Ordinary ones: no row or column is empty, and no solution takes every row."""
    rng = np.random.default_rng(1)
    drawn = (rng.random((14, 6)) < 0.3 for _ in range(150))
    return [matrix[matrix.any(axis=1)] for matrix in drawn if matrix.any(axis=0).all()]


def test_covers_agrees_with_xcover():
    rng, solvable = random.Random(1), 0
    for _ in range(150):
        colored = rng.random() < 0.5
        options = [
            rng.sample("abcd", rng.randint(1, 2))
            + [item + rng.choice(["", ":R", ":G"] if colored else [""]) for item in rng.sample("xy", rng.randint(0, 2))]
            for _ in range(10)
        ] + [["a", "b", "c", "d", "x", "y"]]
        roles = [
            {"primary": list("abcd")},
            {"secondary": list("xy")},
            {"primary": list("abcd"), "secondary": list("xy")},
        ]
        # With colours and only `secondary`, xcover takes "x:R" for a primary item.
        given = rng.choice(roles[::2] if colored else [*roles, {}]) | {"colored": colored}
        if rng.random() < 0.5:
            options = [{item: rng.choice([0, 1, None, "R"]) for item in option} for option in options]
        ours = list(pavane.covers(options, **given))
        assert canonical(ours) == canonical(xcover.covers(options, **given)), (options, given)
        assert all(type(index) is int for solution in ours for index in solution)
        solvable += len(ours) > 1
    assert solvable > 50
    assert list(pavane.covers([["a", "x:R"], ["b", "x:R"], ["b", "x:G"]], secondary=["x"], colored=True)) == [[0, 1]]
    assert list(pavane.covers(["ce", "adg", "bcf", "adf", "bg", "deg"])) == [[0, 3, 4]]


@pytest.mark.filterwarnings("error")
def test_answers_are_positions_whatever_the_labels():
    table = pd.DataFrame([[1, 1, 0], [0, 1, 1], [0, 0, 1]], index=["a", "b", "a"], columns=list("xyz"))
    assert list(pavane.covers_bool(table)) == canonical(xcover.covers_bool(table)) == [[0, 2]]
    assert pavane.get_exact_cover(table).tolist() == sorted(exact_cover.get_exact_cover(table)) == [0, 2]
    for options in (pd.Series({"b": ["x"], "a": ["y"]}), {"xy": 1, "x": 2, "y": 3}, [[True, False], [False, True]]):
        assert canonical(pavane.covers(options)) == canonical(xcover.covers(options)) != []


def test_matrices_agree_with_both_packages():
    outcomes = set()
    for matrix in matrices():
        ours = canonical(pavane.covers_bool(matrix * 3))
        assert ours == canonical(xcover.covers_bool(matrix))
        assert pavane.get_solution_count(matrix) == exact_cover.get_solution_count(matrix) == len(ours)
        if ours:
            assert canonical(pavane.get_all_solutions(matrix)) == canonical(exact_cover.get_all_solutions(matrix))
            assert len(pavane.get_all_solutions(matrix, max_count=2)) == min(2, len(ours))
            one = pavane.get_exact_cover(matrix)
            assert one.tolist() in ours and one.dtype == exact_cover.get_exact_cover(matrix).dtype
        else:
            for function in (pavane.get_exact_cover, pavane.get_all_solutions):
                with pytest.raises(pavane.NoSolution):
                    function(matrix)
        outcomes.add(bool(ours))
    assert outcomes == {False, True}


@pytest.mark.parametrize("size", [1, 2])
def test_an_identity_matrix_has_one_solution_of_all_its_rows(size):
    for matrix in (np.eye(size, dtype=bool), np.eye(size).tolist()):
        rows = list(range(size))
        assert list(pavane.covers_bool(matrix)) == [rows]
        assert list(pavane.get_exact_cover(matrix)) == rows
        assert pavane.get_all_solutions(matrix) == {tuple(rows)}
        assert pavane.get_solution_count(matrix) == 1
