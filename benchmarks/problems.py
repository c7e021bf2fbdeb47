#!/usr/bin/env python3
"""Write the generated benchmark problems in Knuth's DLX text format.

    problems.py DIR [NAME ...]     writes DIR/NAME.dlx for each name (default: all)

The answers are in suites.tsv.
"""

from __future__ import annotations

import csv
import sys
import tempfile
from collections.abc import Container, Iterator
from pathlib import Path

from families import FAMILIES
from held_families import HELD_FAMILIES
from instances import INSTANCES, render
from own_families import OWN_FAMILIES
from weighted_families import WEIGHTED_FAMILIES

GENERATED = INSTANCES | FAMILIES | OWN_FAMILIES | HELD_FAMILIES | WEIGHTED_FAMILIES
SUITE_ROWS = list(csv.DictReader(Path(__file__).with_name("suites.tsv").read_text().splitlines(), delimiter="\t"))


def write(name: str, folder: Path) -> Path:
    file = folder / f"{name}.dlx"
    file.write_text(render(GENERATED[name]()))
    return file


def problem_file(name: str, folder: Path, data: Path) -> Path:
    """A generated problem is written in `folder`. Any other is public data, which may be missing."""
    return write(name, folder) if name in GENERATED else data / "exact-cover" / f"{name}.dlx"


def suite_files(
    suites: Container[str], only: str, data: Path, skipped: list[str]
) -> Iterator[tuple[dict[str, str], Path]]:
    """Each row of these suites with `only` in its name, and its file. A missing file's name goes in `skipped`."""
    with tempfile.TemporaryDirectory() as folder:
        for row in SUITE_ROWS:
            if row["suite"] not in suites or only not in row["name"]:
                continue
            file = problem_file(row["name"], Path(folder), data)
            if file.exists():
                yield row, file
            else:
                skipped.append(row["name"])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    destination = Path(sys.argv[1])
    destination.mkdir(parents=True, exist_ok=True)
    for wanted in sys.argv[2:] or GENERATED:
        write(wanted, destination)
