"""The conditions that every question takes, checked and put as the native half wants them."""

import numbers
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, Protocol, TypedDict

from . import _native
from ._results import Progress

_MOST_THREADS = 4096


class Bar(Protocol):
    """What is used of a tqdm bar."""

    total: Any
    n: Any

    def refresh(self) -> Any: ...


class Limits(TypedDict, total=False):
    """The keywords of any search."""

    timeout: float | None
    threads: int


class Conditions(Limits, total=False):
    """The keywords of a question about a problem."""

    force: Iterable[Any]
    forbid: Iterable[Any]
    memory: int | None
    progress: Callable[[Progress], object] | Bar | None


class Terms(NamedTuple):
    force: list[int]
    forbid: list[int]
    timeout: float | None
    threads: int
    memory: int | None
    progress: Callable[..., object] | None


def whole(value: Any, what: str, least: int = 0, most: int | None = 2**64 - 1) -> int:
    """An integer within its range. A float will do if it is whole."""
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        raise TypeError(f"{what} must be an integer, not {value!r}") from None
    if number < least or (most is not None and number > most):
        bound = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{what} must be {bound}, not {number}")
    return number


def seed_or_new(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8), "big") if seed is None else whole(seed, "seed")


def terms(given: Conditions | Limits, numbers_of: Callable[[Any], list[int]] | None = None) -> Terms:
    """Without a way to find options, only `Limits` are allowed."""
    own: dict[str, Any] = dict(given)
    allowed = (Conditions if numbers_of else Limits).__optional_keys__
    if unknown := [name for name in own if name not in allowed]:
        raise TypeError(f"unexpected keyword {unknown[0]!r}; there are {', '.join(sorted(allowed))}")
    timeout, memory = own.get("timeout"), own.get("memory")
    if timeout is not None and not isinstance(timeout, numbers.Real):
        raise TypeError(f"timeout must be a number of seconds, not {timeout!r}")
    if timeout is not None and not float(timeout) >= 0:
        raise ValueError(f"timeout must be at least 0, not {timeout}")
    force, forbid = (numbers_of(own[name]) if numbers_of and name in own else [] for name in ("force", "forbid"))
    return Terms(
        force,
        forbid,
        None if timeout is None else float(timeout),
        whole(own.get("threads", 1), "threads", most=_MOST_THREADS),
        None if memory is None else whole(memory, "memory"),
        _reporter(own.get("progress")),
    )


def _reporter(listener: Any) -> Callable[..., object] | None:
    if listener is None:
        return None
    if hasattr(listener, "refresh"):
        return lambda *fields: _move(listener, Progress(*fields))
    if not callable(listener):
        raise TypeError(f"progress must be a function or a tqdm bar, not {listener!r}")
    return lambda *fields: listener(Progress(*fields))


def _move(bar: Bar, progress: Progress) -> None:
    if progress.share is not None:
        bar.total = bar.total or 100
        bar.n = round(bar.total * progress.share)
    bar.refresh()


def drain(start: Callable[[], _native.Stream]) -> Iterator[list[int]]:
    """Starts a search when its first solution is wanted, and ends it when the iterator is dropped."""
    stream = start()
    try:
        while batch := stream.take():
            yield from batch
    finally:
        del stream  # A traceback would keep it searching.
