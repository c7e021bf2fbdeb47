"""Arguments that make a valid problem, but hardly the one that was meant.

What no one can have meant is an error. What someone may have meant is a warning.
"""

from collections.abc import Hashable, Iterator
from typing import Any

from ._messages import shown, warn
from ._model import Model, is_number
from ._values import is_flag, is_series, labelled

_MATRIX = "for 0s and 1s, use `Problem.from_matrix`"
_LIKENESS = 0.75
"""How alike two names are when one may be a misspelling: that of four letters with two swapped."""


def check(model: Model, options: list[Any], arguments: list[Any]) -> None:
    """`arguments` are `options` and `primary` as the caller passed them."""
    if model.primary is None and not model.weights:
        _check_for_matrix(model, options)
    _check_colours(model)
    if not any(model.roles):
        if any(isinstance(own, Iterator) for own in (*arguments, *options)):
            raise ValueError("no item is primary; if an iterator has been used up, make a list of it first")
        if model.rows:
            warn("no item is primary, so the only solution is the empty one")
    if model.declared < len(model.items) and (model.primary or model.secondary):
        _check_declared(model)


def _check_for_matrix(model: Model, options: list[Any]) -> None:
    """A row of three entries or more holds an item twice, which is an error already. These are the shorter ones."""
    if not model.items or len(model.items) > 2 or not model.items.keys() <= {0, 1}:
        return
    series = filter(is_series, options)
    has_columns = any(isinstance(label, str) for own in series for label in labelled(own, "an option")[0] or ())
    is_square = len(model.rows) > 1 and all(len(row) == 2 for row in model.rows)
    if has_columns or (is_square and any(is_flag(item) or isinstance(item, float) for item in model.items)):
        raise ValueError(f"the options are the rows of a matrix, not collections of items; {_MATRIX}")
    if is_square:
        warn(f"every option holds the items 0 and 1; {_MATRIX}")


def _check_colours(model: Model) -> None:
    """A dict gives a colour to each item whose value is not `None`, even if that is 0 or 1."""
    advice = "a dict gives colours, so write `[item]` or `{item: None}` for an item that must be covered"
    advice += f"; {_MATRIX}" if model.colours.keys() <= {0, 1} else ""
    advice += "; for weights, pass `weighted=True`" if all(map(is_number, model.colours)) else ""
    for option, item, _ in model.coloured:
        if model.roles[item]:
            place = f"option {shown(model.labels.all[option])} colours {shown(list(model.items)[item])}"
            raise ValueError(f"{place}, but only a secondary item has a colour: {advice}")
    if model.primary is None and model.secondary is None:
        if model.coloured and not any(model.roles):
            raise ValueError(f"no item is primary, as each has a colour: {advice}")
        if idle := [option for option, _, _ in model.coloured if not model.rows[option]]:
            warn(f"option {shown(model.labels.all[idle[0]])} has only coloured items, and is never chosen: {advice}")


def _check_declared(model: Model) -> None:
    """One list of items was given, and any item that it misspells has taken the other role."""
    kind, declared = ("primary", model.primary) if model.primary else ("secondary", model.secondary or [])
    held = set().union(*model.rows, (item for _, item, _ in model.coloured))
    unused = [item for item in declared if model.items[item] not in held]
    if all(map(is_flag, declared)) and (unused or len(declared) > model.declared):
        raise TypeError(f"{kind} is a mask, but the items have no order; list them, or use a dict from item to flag")
    if not unused:
        return
    likely = _likely_spelling(unused[0], list(model.items)[model.declared :])
    is_needed = (model.roles[model.items[unused[0]]] or (0, 0))[0] > 0
    if likely or is_needed or len(unused) == len(declared):
        warn(f"the {kind} item {shown(unused[0])} is in no option{likely}")


def _likely_spelling(name: Hashable, items: list[Hashable]) -> str:
    import difflib  # It is slow to load, and seldom needed.

    if not isinstance(name, str):
        return ""
    spellings = {str(item).casefold(): item for item in items}
    close = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=_LIKENESS)
    return f"; did you mean {shown(spellings[close[0]])}?" if close else ""
