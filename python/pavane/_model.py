"""From the caller's items and options to numbers."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from . import _native
from ._labels import Labels, pairs
from ._messages import names, shown
from ._values import is_flag, is_mapping, is_missing, labelled, ordered, whole

_NO_BOUND = 2**32 - 1

Option = Iterable[Hashable] | Mapping[Any, Hashable | None]
Bounds = Mapping[Any, int | range | tuple[int, int | None]]


def _amount(value: Any, what: str, least: int, most: int) -> int:
    """A cost or a bound, which a comparison may have made."""
    return whole(int(value) if is_flag(value) else value, what, least, most)


def _range(item: Hashable, bounds: Any) -> tuple[int, int]:
    what = f"a bound of {shown(item)}"
    if isinstance(bounds, range) and bounds.step == 1:
        bounds = bounds.start, bounds.stop - 1
    elif not isinstance(bounds, tuple | list):
        bounds = bounds, bounds
    if len(bounds) != 2:
        raise ValueError(f"the bounds of {shown(item)} must be a number or a pair, not {shown(bounds)}")
    high = _NO_BOUND if bounds[1] is None else _amount(bounds[1], what, 0, _NO_BOUND)
    return _amount(bounds[0], what, 0, _NO_BOUND), high


class _Numbering(dict[Hashable, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        if is_missing(key):
            raise ValueError(f"{shown(key)} is a missing value, and cannot be an item or a colour")
        self[key] = len(self)
        return len(self) - 1


class Model:
    """A problem in numbers. The items that `primary` and `secondary` declare come first."""

    def __init__(
        self,
        options: list[Any],
        labels: Labels,
        primary: list[Hashable] | None,
        secondary: list[Hashable] | None,
        bounds: Bounds | None = None,
    ) -> None:
        self.labels, self.primary, self.secondary = labels, primary, secondary
        self.items, self.colours = _Numbering(), _Numbering()
        required = {self.items[item] for item in primary or ()}
        optional = {self.items[item] for item in secondary or ()}
        self.declared = len(self.items)

        self.rows: list[list[int]] = []
        """The items that each option holds without a colour."""
        self.coloured: list[tuple[int, int, int]] = []
        """Each is an option, an item and a colour."""
        for label, option in zip(labels.all, options):
            self._add(label, option)

        limits = {} if bounds is None else pairs(bounds, "bounds")
        if unknown := [item for item in limits if item not in self.items]:
            raise ValueError(f"there are bounds for {shown(unknown[0])}, but no such item")
        ranges = {self.items[item]: _range(item, own) for item, own in limits.items()}
        if both := optional & (required | ranges.keys()):
            item = list(self.items)[min(both)]
            raise ValueError(f"{shown(item)} is secondary, so it cannot be primary or have bounds")
        if primary is None:
            others = optional if secondary is not None else {item for _, item, _ in self.coloured}
            required = set(self.items.values()) - others
        self.roles = [ranges.get(item, (1, 1) if item in required else None) for item in self.items.values()]
        """The bounds of each item, or `None` for a secondary one."""

    def _add(self, label: Any, option: Any) -> None:
        uses, colours = option, None
        if type(option) not in (list, tuple):
            what = f"option {shown(label)}"
            uses, colours = labelled(option, what) if is_mapping(option) else (ordered(option, what), None)
        try:
            row = list(map(self.items.__getitem__, uses))
            if colours is not None:
                own = [(item, self.colours[colour]) for item, colour in zip(row, colours) if colour is not None]
                self.coloured += [(len(self.rows), item, colour) for item, colour in own]
                row = [item for item, colour in zip(row, colours) if colour is None]
        except TypeError as error:
            raise TypeError(f"option {shown(label)} holds an {error}") from None
        except ValueError as error:
            raise ValueError(f"in option {shown(label)}, {error}") from None
        if len(set(row)) < len(row):
            twice = next(item for item in uses if row.count(self.items[item]) > 1)
            hint = "; for rows of 0s and 1s, use `Problem.from_matrix`" if set(uses) <= {0, 1} else ""
            raise ValueError(f"option {shown(label)} holds {shown(twice)} twice{hint}")
        if len(self.items) > self.declared and self.primary is not None and self.secondary is not None:
            item = list(self.items)[self.declared]
            raise ValueError(f"option {shown(label)} holds {shown(item)}, which is neither primary nor secondary")
        self.rows.append(row)

    def native(self, costs: Any) -> _native.Problem:
        prices = [] if costs is None else self.labels.align(costs, "costs", absent=0)
        colours = names(self.colours)
        return _native.Problem(
            list(zip(names(self.items), self.roles)),
            self.rows,
            [(option, item, colours[colour]) for option, item, colour in self.coloured],
            [
                _amount(cost, f"the cost of {shown(label)}", -(2**63), 2**63 - 1)
                for label, cost in zip(self.labels.all, prices)
            ],
            names(self.labels.names or ()),
        )
