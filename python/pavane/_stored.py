"""The version of the pickles. Those of version 1 do not say theirs."""

from typing import Any

VERSION = 3


def stamped(**fields: Any) -> dict[str, Any]:
    return {"version": VERSION, **fields}


def check_version(state: dict[str, Any]) -> None:
    if (version := state.get("version", 1)) > VERSION:
        raise ValueError(f"this pickle has version {version}, and needs a later pavane; this one reads up to {VERSION}")
