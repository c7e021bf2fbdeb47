"""What the caller calls each option or column, and the arguments that refer to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

from ._messages import shown, warn
from ._values import integer, is_flag, is_mapping, is_missing, is_series, labelled, ordered, whole


def _is_default(index: list[Any]) -> bool:
    """Whether an index only counts from 0, as it does when pandas is given no labels."""
    return all(type(label) is int and label == position for position, label in enumerate(index))


def _repeated(labels: list[Any]) -> list[Any]:
    return [label for label, count in Counter(labels).items() if count > 1]


def pairs(values: Any, what: str) -> dict[Any, Any]:
    """A mapping or a Series as a dict."""
    keys, own = labelled(values, what) if is_mapping(values) or is_series(values) else (None, [])
    if keys is None:
        raise TypeError(f"{what} must be a dict or a Series, not a {type(values).__name__}")
    if twice := _repeated(keys):
        raise ValueError(f"the label {shown(twice[0])} is in {what} twice")
    return dict(zip(keys, own))


def is_mask(values: Any, what: str) -> bool:
    """Whether a list, an array, a Series or a mapping holds only `True` and `False`."""
    keys, own = labelled(values, what) if is_mapping(values) or is_series(values) else (None, values)
    has_names = is_mapping(values) or any(integer(key) is None for key in keys or ())
    if has_names and {0} <= set(map(integer, own)) <= {0, 1}:
        doubt = f"{what} holds 0s and 1s; write `True` and `False` for a mask, or else pass a list"
        # A dict may also number its keys, which are then what is meant.
        if not (is_mapping(values) and _is_default(own)):
            raise ValueError(doubt)
        warn(doubt)
    return len(own) > 0 and all(map(is_flag, own))


class Labels:
    """The labels of so many things of one kind. Without `names`, those are their positions."""

    def __init__(self, kind: str, count: int, names: list[Any] | None = None, takes_positions: bool = False) -> None:
        self.kind, self.count, self.names = kind, count, names
        self.takes_positions = takes_positions
        self._positions = {name: position for position, name in enumerate(names or ())}

    @classmethod
    def of_index(cls, kind: str, count: int, index: list[Any] | None) -> Labels:
        """From the index of a Series or a DataFrame. Positions do as well, unless one could be taken for a label."""
        if index is None or _is_default(index):
            return cls(kind, count)
        if flawed := [label for label in index if is_missing(label)] or _repeated(index):
            warn(f"the label {shown(flawed[0])} does not name one {kind}, so the {kind}s go by their positions")
            return cls(kind, count)
        numbers = [number for number in map(integer, index) if number is not None]
        return cls(kind, count, index, takes_positions=not any(0 <= number < count for number in numbers))

    @property
    def all(self) -> Sequence[Any]:
        return range(self.count) if self.names is None else self.names

    def at(self, positions: list[int]) -> list[Any]:
        return positions if self.names is None else [self.names[position] for position in positions]

    def position(self, label: Any) -> int:
        if self.names is None:
            position: int | None = whole(label, f"the index of the {self.kind}", most=None)
        elif isinstance(label, Hashable) and label in self._positions:
            return self._positions[label]
        else:
            position = integer(label) if self.takes_positions else None
        if position is None or not 0 <= position < self.count:
            raise ValueError(f"there is no {self.kind} {shown(label)}")
        return position

    def select(self, chosen: Any, what: str) -> list[int]:
        """The positions of those that a collection names, or that a mask marks with `True`."""
        listed = ordered(chosen, what)
        source = chosen if is_mapping(chosen) or is_series(chosen) else listed
        if is_mask(source, what) and not any(map(is_flag, self.names or ())):
            return [position for position, is_chosen in enumerate(self.align(source, what, False)) if is_chosen]
        if hasattr(chosen, "dtype") and len(listed) == self.count > 2 and set(map(integer, listed)) <= {0, 1}:
            raise ValueError(f"{what} has a 0 or a 1 for each {self.kind}; if it is a mask, use `.astype(bool)`")
        return [self.position(label) for label in listed]

    def align(self, values: Any, what: str, absent: object) -> list[Any]:
        """A value for each thing in order, from a list, a Series, or a mapping that may leave some `absent`."""
        index, own = labelled(values, what)
        if index is None or (is_series(values) and self._goes_by_position(index, what)):
            if len(own) != self.count:
                raise ValueError(f"{what} must have a value for each of the {self.count} {self.kind}s, not {len(own)}")
            return own
        found = self.by_position(values, what)
        if is_series(values):
            if strangers := [label for label in index if self.names and label not in self._positions]:
                raise ValueError(f"{what} has the label {shown(strangers[0])}, but no {self.kind} has")
            if missed := [label for position, label in enumerate(self.all) if position not in found]:
                raise ValueError(f"{what} has no value for the {self.kind} {shown(missed[0])}")
        return [found.get(position, absent) for position in range(self.count)]

    def by_position(self, values: Any, what: str) -> dict[int, Any]:
        """A mapping or a Series as a dict whose keys are positions."""
        found: dict[int, Any] = {}
        for label, value in pairs(values, what).items():
            try:
                position = self.position(label)
            except (TypeError, ValueError):
                raise ValueError(f"{what} has a value for {shown(label)}, but there is no such {self.kind}") from None
            if position in found:
                raise ValueError(f"{what} has two values for the {self.kind} {shown(self.all[position])}")
            found[position] = value
        return found

    def _goes_by_position(self, index: list[Any], what: str) -> bool:
        """A Series does if its labels are not those of the things, and either side has none of its own."""
        if len(index) != self.count:
            return False
        matches = set(index) == set(self.all)
        if _is_default(index):
            return not matches
        if self.names is None and matches:
            raise ValueError(
                f"{what} has the positions of the {self.kind}s as labels, in another order; "
                "pass `.to_numpy()` to read it in order, or `.to_dict()` to read it by label"
            )
        if self.names is None:
            warn(f"the {self.kind}s have no labels but {what} has, so it is read in order; a list leaves no doubt")
        return self.names is None
