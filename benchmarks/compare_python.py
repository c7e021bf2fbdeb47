#!/usr/bin/env python3
"""Time the Python package beside xcover, on iterating over every solution, and time its import.

Run it with a Python that has both. xcover's compilation is not timed; building the problem is.
"""

from __future__ import annotations

import subprocess
import sys
import time
from collections.abc import Callable, Iterator

import xcover
from instances import INSTANCES, Model, queens

import pavane


def seconds(covers: Callable[..., Iterator[list[int]]], model: Model, expected: int) -> float:
    primary, secondary, options = model
    start = time.perf_counter()
    found = sum(1 for _ in covers(options, primary=primary, secondary=secondary))
    if found != expected:
        sys.exit(f"{covers.__module__} found {found} solutions, not {expected}")
    return time.perf_counter() - start


def import_seconds() -> float:
    script = "import time; start = time.perf_counter(); import pavane; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def main() -> None:
    seconds(xcover.covers, queens(8), 92)
    for name, model, count in [
        ("pentomino-6x10", INSTANCES["pentomino-6x10"](), 9356),
        ("queens-12", queens(12), 14200),
    ]:
        ours, theirs = (min(seconds(own, model, count) for _ in range(3)) for own in (pavane.covers, xcover.covers))
        print(f"{name:16} {ours:8.3f} s   xcover {theirs:8.3f} s {theirs / ours:8.1f}x", flush=True)
    print(f"import pavane    {min(import_seconds() for _ in range(5)):8.3f} s")


if __name__ == "__main__":
    main()
