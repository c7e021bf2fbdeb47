#!/usr/bin/env python3
"""Time packing, generating and large Sudoku on one thread, beside any peer there is."""

from __future__ import annotations

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from compare import peer_seconds
from instances import INSTANCES, render
from timing import arguments, program, run, run_once


def beside(name: str, ours: float, peer: str, theirs: float | None) -> None:
    other = f"{peer} is missing" if theirs is None else f"{peer:8}{theirs:8.3f} s {theirs / ours:8.1f}x"
    print(f"{name:28} {ours:8.3f} s   {other}", flush=True)


def packing(pavane: str, _: Path, file: Path, limit: float) -> None:
    ours = run([pavane, "pack", "--box", "6x10", "--pieces", "pentominoes", "--count", "--distinct", "--threads", "1"])
    if ours.out != "2339\n":
        sys.exit("packing: wrong answer")
    file.write_text(render(INSTANCES["pentomino-6x10"]()))
    beside("6x10 pentominoes, distinct", ours.seconds, "ssxcc", peer_seconds("ssxcc", "list", file, limit))


def generating(pavane: str, _: Path, file: Path, limit: float) -> None:
    ours = run([pavane, "sudoku", "generate", "-n", "1000", "--seed", "1", "--threads", "1"])
    file.write_text(ours.out)
    if run([pavane, "sudoku", "count", "--engine", "links", file]).out != "1\n" * 1000:
        sys.exit("generating: wrong answer")
    try:
        theirs = run(["qqwing", "--generate", "1000", "--one-line"], limit=limit).seconds
    except FileNotFoundError:
        theirs = None
    beside("generating 1000", ours.seconds, "qqwing", theirs)


def spread(times: list[float]) -> str:
    return f"median {statistics.median(times):7.3f} s, slowest {max(times):7.3f} s"


def large(pavane: str, data: Path, file: Path, limit: float) -> None:
    """CaDiCaL's time is that of its search alone, on the same exact cover problem."""
    for source in sorted(data.glob("sudoku/large/*.txt")):
        text, ours, theirs = source.read_text(), [], []
        for puzzle in [text] if source.name.startswith("inst") else text.splitlines():
            file.write_text(puzzle)
            got = run_once([pavane, "sudoku", "solve", "--threads", "1", file], None, limit)
            if got.status != 0:
                sys.exit(f"{source.name}: no answer")
            ours.append(got.seconds)
            model = subprocess.run([pavane, "sudoku", "model", file], capture_output=True, text=True, check=True)
            file.write_text("".join(line for line in model.stdout.splitlines(True) if line != "never\n"))
            theirs.append(peer_seconds("cadical", "first", file, limit, once=True))
        timed = [seconds for seconds in theirs if seconds is not None]
        print(f"{source.name:22} {spread(ours)}   cadical {spread(timed) if timed else 'is missing'}", flush=True)


def main() -> None:
    args = arguments(__doc__).parse_args()
    pavane = program(args.pavane)
    with tempfile.TemporaryDirectory() as folder:
        for job in (packing, generating, large):
            if args.only in job.__name__:
                job(pavane, args.data, Path(folder) / "puzzle", args.limit)


if __name__ == "__main__":
    main()
