"""From the caller's items and options to numbers."""

from collections.abc import Hashable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from . import _native
from ._terms import whole

_NO_BOUND = 2**32 - 1

Option = Iterable[Hashable] | Mapping[Any, Hashable | None]
Bounds = Mapping[Any, int | range | tuple[int, int | None]]


def _spelling(value: object) -> str:
    """A text for a value that does not depend on the order of any set in it."""
    if isinstance(value, frozenset):
        return "{" + ", ".join(sorted(map(_spelling, value))) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_spelling, value)) + ")"
    return repr(value)


def ordered(values: Any, what: str) -> list[Any]:
    """A collection as a list. A set is sorted, as its own order changes from one run to the next."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        hint = "; split it, or put it in a list" if isinstance(values, str | bytes) else ""
        raise TypeError(f"{what} must be a collection, not {values!r}{hint}")
    return sorted(values, key=_spelling) if isinstance(values, set | frozenset) else list(values)


def _names(values: Iterable[Hashable]) -> list[str]:
    """What to call each value in messages, with no two alike."""
    names: dict[str, None] = {}
    for value in values:
        name = value if isinstance(value, str) and value and value.isprintable() else _spelling(value)
        names[f"{name} (#{len(names)})" if name in names else name] = None
    return list(names)


def _range(item: Hashable, bounds: Any) -> tuple[int, int]:
    what = f"a bound of {item!r}"
    if isinstance(bounds, range) and bounds.step == 1:
        bounds = bounds.start, bounds.stop - 1
    elif not isinstance(bounds, tuple | list):
        bounds = bounds, bounds
    if len(bounds) != 2:
        raise ValueError(f"the bounds of {item!r} must be a number or a pair, not {bounds!r}")
    high = _NO_BOUND if bounds[1] is None else whole(bounds[1], what, most=_NO_BOUND)
    return whole(bounds[0], what, most=_NO_BOUND), high


def _costs(costs: Any, labels: Mapping[Any, int] | range) -> list[int]:
    if isinstance(costs, Mapping):
        if unknown := [label for label in costs if label not in labels]:
            raise ValueError(f"there is a cost for {unknown[0]!r}, but no such option")
        costs = [costs.get(label, 0) for label in labels]
    elif isinstance(costs, AbstractSet) or len(costs := ordered(costs, "costs")) != len(labels):
        raise ValueError(f"there must be a cost for each of the {len(labels)} options, in their order")
    return [whole(cost, f"the cost of {label!r}", -(2**63), 2**63 - 1) for label, cost in zip(labels, costs)]


class _Numbering(dict[Hashable, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: Hashable) -> int:
        self[key] = len(self)
        return len(self) - 1


def build(
    options: Iterable[Option],
    labels: Mapping[Any, int] | range,
    primary: Iterable[Hashable] | None,
    secondary: Iterable[Hashable] | None,
    bounds: Bounds | None,
    costs: Any,
) -> tuple[_native.Problem, list[Hashable]]:
    """The native problem, and its items in order."""
    if not isinstance(bounds, Mapping | None):
        raise TypeError(f"bounds must be a dict from item to number or pair, not {bounds!r}")
    items, colours = _Numbering(), _Numbering()
    required = {items[item] for item in ordered(() if primary is None else primary, "primary")}
    optional = {items[item] for item in ordered(() if secondary is None else secondary, "secondary")}
    declared = len(items)

    rows: list[list[int]] = []
    coloured: list[tuple[int, int, int]] = []
    for label, option in zip(labels, options):
        uses = option if type(option) in (list, tuple) else ordered(option, f"option {label!r}")
        try:
            row = list(map(items.__getitem__, uses))
            if uses is not option and isinstance(option, Mapping):
                pairs = list(zip(row, option.values()))
                coloured += [(len(rows), item, colours[colour]) for item, colour in pairs if colour is not None]
                row = [item for item, colour in pairs if colour is None]
        except TypeError as error:
            raise TypeError(f"option {label!r} holds an {error}") from None
        if len(set(row)) < len(row):
            twice = next(item for item in uses if row.count(items[item]) > 1)
            raise ValueError(f"option {label!r} holds {twice!r} twice")
        if len(items) > declared and primary is not None and secondary is not None:
            raise ValueError(
                f"option {label!r} holds {list(items)[declared]!r}, which is neither primary nor secondary"
            )
        rows.append(row)

    if unknown := [item for item in bounds or {} if item not in items]:
        raise ValueError(f"there are bounds for {unknown[0]!r}, but no such item")
    ranges = {items[item]: _range(item, own) for item, own in (bounds or {}).items()}
    if both := optional & (required | ranges.keys()):
        raise ValueError(f"{list(items)[min(both)]!r} is secondary, so it cannot be primary or have bounds")
    if primary is None:
        others = optional if secondary is not None else {item for _, item, _ in coloured}
        required = set(range(len(items))) - others
    roles = [ranges.get(index, (1, 1) if index in required else None) for index in range(len(items))]
    colour_names = _names(colours)
    native = _native.Problem(
        list(zip(_names(items), roles)),
        rows,
        [(option, item, colour_names[colour]) for option, item, colour in coloured],
        [] if costs is None else _costs(costs, labels),
    )
    return native, list(items)
