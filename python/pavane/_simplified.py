"""A smaller problem, and the way back from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._labels import Labels
from ._solution import positions
from ._stored import check_version, stamped

if TYPE_CHECKING:
    from ._problem import Problem


class Simplified:
    """What `Problem.simplify` gives."""

    __module__ = "pavane"

    problem: Problem
    """Its solutions match the original's one to one, at the same costs. Its options go by their own indices."""
    taken: list[Any]
    """The original options that were found to be in every solution. A new first option stands for them, if any."""

    def __init__(self, problem: Problem, taken: list[Any], originals: list[list[int]], names: list[Any] | None) -> None:
        self.problem, self.taken, self._originals, self._names = problem, taken, originals, names

    def restore(self, options: Iterable[Any]) -> list[Any]:
        """The original options that these options of the smaller problem stand for."""
        chosen = positions(options, "options", Labels("option", len(self._originals)))
        if repeated := [option for option, times in Counter(chosen).items() if times > 1]:
            raise ValueError(f"the option {repeated[0]} is given twice")
        originals = sorted(original for option in chosen for original in self._originals[option])
        return originals if self._names is None else [self._names[original] for original in originals]

    def __repr__(self) -> str:
        return f"<pavane.Simplified to {len(self.problem.items)} items and {len(self._originals)} options>"

    def __getstate__(self) -> dict[str, Any]:
        return stamped(problem=self.problem, taken=self.taken, originals=self._originals, labels=self._names)

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_version(state)
        self.problem, self.taken = state["problem"], state["taken"]
        self._originals, self._names = state["originals"], state["labels"]
