"""The package's own exceptions."""

from collections.abc import Iterable
from typing import Any

from ._results import Priced


class OutOfTime(TimeoutError):
    """The time limit came before the answer. It says nothing about whether there is a solution."""

    tally: int | None
    """For a count or a listing, a number of solutions that there are at least."""
    best: list[Priced]
    """For `cheapest`, the best solutions so far."""
    lower_bound: int | Any | None
    """For `cheapest`, a cost that no solution is below."""
    upper_bound: int | Any | None = None
    """In its place when maximising, a cost that no solution is above."""
    samples: list[list[Any]]
    """For `sample`, those that were drawn."""

    def __init__(
        self,
        tally: int | None = None,
        best: Iterable[tuple[list[Any], int]] = (),
        lower_bound: int | None = None,
        samples: Iterable[list[Any]] = (),
    ) -> None:
        super().__init__("out of time")
        self.tally, self.best, self.lower_bound = tally, [Priced(*own) for own in best], lower_bound
        self.samples = list(samples)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.tally, self.best, self.lower_bound, self.samples), vars(self)


class NoSolution(Exception):
    """There is no solution. Only `get_exact_cover` and `get_all_solutions` raise this."""
