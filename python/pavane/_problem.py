"""A problem in the caller's own terms."""

from __future__ import annotations

import os
import warnings
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._errors import OutOfTime
from ._matrix import sparse_rows
from ._model import Bounds, Option, build, ordered
from ._parts import Executor, count_in_parts
from ._results import Explanation, Priced
from ._terms import Conditions, Terms, drain, seed_or_new, terms, whole

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Problem:
    """An exact cover problem: choose options so that each primary item is in exactly one.

    `options` is a list, or a dict from label to option. A solution is a list of their indices, or
    of their labels. An option is a collection of items, which are any hashable values; or a dict
    from item to colour, with `None` for no colour.

    A secondary item is in at most one chosen option, or has one colour in all. If only one of
    `primary` and `secondary` is given, the other items are of the other kind. If neither is, the
    items with colours are secondary.

    `bounds` says how often an item must be chosen instead of once: a number, or `(least, most)`
    with `None` for no limit. `costs` has an integer for each option, as a list or by label.

    Every question takes these keywords:

    - `force`, `forbid`: options that a solution must, or must not, have.
    - `timeout`: seconds, after which `OutOfTime` is raised.
    - `threads`: 1 by default, and 0 for every core.
    - `progress`: a tqdm bar, or a function that gets a `Progress` a few times a second.
    - `memory`: the most bytes for tables.
    """

    __module__ = "pavane"
    __slots__ = ("_items", "_labels", "_native", "_numbers")

    def __init__(
        self,
        options: Iterable[Option] | Mapping[Any, Option],
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        *,
        bounds: Bounds | None = None,
        costs: Iterable[int] | Mapping[Any, int] | None = None,
    ) -> None:
        if isinstance(options, AbstractSet):
            raise TypeError("options must be a list or a dict, for those of a set have no numbers")
        labels = list(options) if isinstance(options, Mapping) else None
        rows = ordered(options.values() if isinstance(options, Mapping) else options, "options")
        self._label(labels, len(rows))
        self._native, self._items = build(rows, self._numbers, primary, secondary, bounds, costs)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        secondary: Iterable[int] = (),
        *,
        bounds: Bounds | None = None,
        costs: Iterable[int] | None = None,
    ) -> Problem:
        """A problem from 0s and 1s in lists, a NumPy array or a SciPy sparse matrix.

        The options are its rows and the items its columns, by their indices.
        """
        rows, width = sparse_rows(matrix, strict=True)
        optional = {whole(column, "a secondary column", most=width - 1) for column in ordered(secondary, "secondary")}
        required = [column for column in range(width) if column not in optional]
        return cls(rows, required, sorted(optional), bounds=bounds, costs=costs)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], format: str | None = None) -> Problem:
        """A problem from DLX text, a matrix, CSV or JSON. Its options go by their indices."""
        return cls._loaded(*_native.Problem.read(path, format))

    @classmethod
    def from_text(cls, text: str, format: str | None = None) -> Problem:
        """As `from_file`, from the contents of a file."""
        return cls._loaded(*_native.Problem.parse(text, format))

    def to_text(self, format: str = "json") -> str:
        """The problem as `json`, `dlx`, `matrix`, `csv`, `cnf`, `wcnf` or `lp`, for other programs."""
        return self._native.write(format)

    @property
    def items(self) -> Sequence[Hashable]:
        """Every item."""
        return tuple(self._items)

    def option(self, option: Any) -> list[Hashable]:
        """The items of the option with this index or label."""
        return [self._items[item] for item in self._native.option(*self._numbers_of([option]))]

    def is_solution(self, options: Iterable[Any]) -> bool:
        """Whether these options solve the problem, by a check that shares nothing with the search."""
        return self._native.is_solution(self._numbers_of(options))

    def solve(self, **conditions: Unpack[Conditions]) -> list[Any] | None:
        """One solution, or `None` if there is none. Test for `None`, since a solution may be empty."""
        found = self._native.solve(self._terms(conditions))
        return None if found is None else self._labelled(found)

    def solutions(self, **conditions: Unpack[Conditions]) -> Iterator[list[Any]]:
        """Every solution, found as it is wanted. A timeout runs from when the first is asked for."""
        own = self._terms(conditions)
        found = drain(lambda: self._native.solutions(own))
        return found if self._labels is None else (self._labelled(options) for options in found)

    def count(
        self,
        limit: int | None = None,
        *,
        executor: Executor | None = None,
        parts: int = 64,
        **conditions: Unpack[Conditions],
    ) -> int:
        """The exact number of solutions, or `limit` if that is less.

        With an `executor`, such as a process pool or a Dask client, it is counted in so many `parts`.
        """
        own, limit = self._terms(conditions), None if limit is None else whole(limit, "limit", most=None)
        if executor is None:
            return self._native.count(own, limit)
        return count_in_parts(self._native, own, limit, executor, whole(parts, "parts", 1, 2**20))

    def is_unique(self, **conditions: Unpack[Conditions]) -> bool:
        """Whether there is exactly one solution."""
        return self._native.is_unique(self._terms(conditions))

    @overload
    def sample(self, n: None = None, seed: int | None = None, **conditions: Unpack[Conditions]) -> list[Any] | None: ...
    @overload
    def sample(self, n: int, seed: int | None = None, **conditions: Unpack[Conditions]) -> list[list[Any]]: ...
    def sample(self, n: int | None = None, seed: int | None = None, **conditions: Unpack[Conditions]) -> Any:
        """A uniformly random solution or `None`; or with `n`, a list of that many or an empty one."""
        found = self._native.sample(self._terms(conditions), 1 if n is None else whole(n, "n"), seed_or_new(seed))
        samples = [self._labelled(options) for options in found]
        return next(iter(samples), None) if n is None else samples

    @overload
    def cheapest(self, k: None = None, **conditions: Unpack[Conditions]) -> Priced | None: ...
    @overload
    def cheapest(self, k: int, **conditions: Unpack[Conditions]) -> list[Priced]: ...
    def cheapest(self, k: int | None = None, **conditions: Unpack[Conditions]) -> Any:
        """The solution of least cost or `None`; or with `k`, a list of up to that many, cheapest first."""
        try:
            found = self._priced(self._native.cheapest(self._terms(conditions), 1 if k is None else whole(k, "k")))
        except OutOfTime as stop:
            stop.best = self._priced(stop.best)
            raise
        return next(iter(found), None) if k is None else found

    def explain(self, **conditions: Unpack[Conditions]) -> Explanation | None:
        """Why there is no solution, or `None` if there is one."""
        found = self._native.explain(self._terms(conditions), [repr(label) for label in self._labels or ()])
        if found is None:
            return None
        text, reason, items, forced, forbidden, weights, modulus = found
        named = [self._items[item] for item in items]
        weighted = {self._items[item]: weight for item, weight in weights}
        return Explanation(text, reason, named, self._labelled(forced), self._labelled(forbidden), weighted, modulus)

    def __repr__(self) -> str:
        return f"<pavane.Problem with {len(self._items)} items and {len(self._numbers)} options>"

    def __getstate__(self) -> dict[str, Any]:
        return {"json": self.to_text(), "items": self._items, "labels": self._labels}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native, self._items = _native.Problem.parse(state["json"], "json")[0], state["items"]
        self._label(state["labels"], self._native.option_count())

    @classmethod
    def _loaded(cls, native: _native.Problem, cautions: Iterable[str] = ()) -> Problem:
        for caution in cautions:
            warnings.warn(caution, stacklevel=3)
        problem = cls.__new__(cls)
        problem._native, problem._items = native, list(native.item_names())
        problem._label(None, native.option_count())
        return problem

    def _label(self, labels: list[Any] | None, count: int) -> None:
        self._labels = labels
        self._numbers = range(count) if labels is None else {label: index for index, label in enumerate(labels)}

    def _numbers_of(self, options: Iterable[Any]) -> list[int]:
        def number(option: Any) -> int:
            key = whole(option, "the index of an option") if self._labels is None else option
            if key not in self._numbers:
                raise ValueError(f"there is no option {option!r}")
            return self._numbers[key]

        return [number(option) for option in ordered(options, "options")]

    def _terms(self, conditions: Conditions) -> Terms:
        return terms(conditions, self._numbers_of)

    def _labelled(self, options: list[int]) -> list[Any]:
        return options if self._labels is None else [self._labels[option] for option in options]

    def _priced(self, solutions: Iterable[tuple[list[int], int]]) -> list[Priced]:
        return [Priced(self._labelled(options), cost) for options, cost in solutions]
