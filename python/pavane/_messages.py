"""The caller's values as text, and warnings that point at the caller's line."""

import sys
import warnings
from collections.abc import Hashable, Iterable


def printable(text: str) -> str:
    """The text with each control character spelt out."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def shown(value: object) -> str:
    """A `repr` that is one line of text."""
    return printable(repr(value))


def spelling(value: object) -> str:
    """A text for a value that does not depend on the order of any set in it."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(spelling, value))) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(spelling, value)) + ")"
    return shown(value)


def names(values: Iterable[Hashable]) -> list[str]:
    """What the native half calls each value, with no two alike."""
    found: dict[str, None] = {}
    for value in values:
        name = value if isinstance(value, str) and value and value.isprintable() else spelling(value)
        found[f"{name} (#{len(found)})" if name in found else name] = None
    return list(found)


def warn(*cautions: str) -> None:
    """Warns at the nearest line outside this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for caution in cautions:
        warnings.warn(printable(caution), stacklevel=level)
