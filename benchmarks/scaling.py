#!/usr/bin/env python3
"""Time pavane beside itself: with two threads, in parts, counting, printing, and at large sizes."""

from __future__ import annotations

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from compare import HERE
from instances import queens, render
from problems import problem_file
from timing import arguments, program, run

LIST = ["solve", "--all", "--quiet"]


def best(*commands: list[object], rounds: int = 5) -> list[float]:
    """The least time of each, taken in turns so that a busy spell hits them alike."""
    times = [[run(command).seconds for command in commands] for _ in range(rounds)]
    return [min(own) for own in zip(*times, strict=True)]


def list_rows(folder: Path, data: Path) -> Iterator[Path]:
    for row in csv.DictReader((HERE / "suites.tsv").read_text().splitlines(), delimiter="\t"):
        if row["suite"] == "list" and (file := problem_file(row["name"], folder, data)).exists():
            yield file


def threads(pavane: str, folder: Path, data: Path) -> None:
    (folder / "queens-16.dlx").write_text(render(queens(16)))
    for file in [*list_rows(folder, data), folder / "queens-16.dlx"]:
        asked = [[*LIST, "--threads", "1"], [*LIST, "--threads", "2"], ["count", "--threads", "1"]]
        one, two, count = best(*([pavane, *own, file] for own in asked), rounds=3)
        print(f"{file.stem:20}{one:7.3f} s   two threads {one / two:5.2f}x   counting takes {count / one:5.2f}x")


def links(pavane: str, folder: Path, data: Path) -> None:
    for name in ["y-10x15", "queens-14", "langford-12", "planted-108", "sudoku-16", "edges-7x7"]:
        file = problem_file(name, folder, data)
        if shutil.which("dlx2"):
            ours, theirs = run([pavane, *LIST, "--threads", "1", "--engine", "links", file]), run(["dlx2"], file)
            print(f"{name:20}links takes {ours.seconds / theirs.seconds:5.2f}x the time of dlx2")


def parts(pavane: str, folder: Path, data: Path) -> None:
    for name in ["pentomino-6x10", "queens-14", "planted-108"]:
        command = [pavane, *LIST, "--threads", "1", "--stats", str(problem_file(name, folder, data)), "--part"]
        said = [
            subprocess.run([*command, f"{part}/64"], capture_output=True, text=True, check=True)
            for part in range(1, 65)
        ]
        work = [int(re.findall(r"([\d,]+) ticks", own.stderr)[0].replace(",", "")) for own in said]
        print(f"{name:20}the largest of 64 parts is {64 * max(work) / sum(work):4.2f}x the mean")


def printing(pavane: str, folder: Path, data: Path) -> None:
    (folder / "queens-16.dlx").write_text(render(queens(16)))
    others = [problem_file(name, folder, data) for name in ["bell-16", "domino-16x16", "transversals-15"]]
    for file in [folder / "queens-16.dlx", *others]:
        start = f"'{pavane}' solve '{file}' --limit 10000000 --threads 1"
        piped: list[object] = ["sh", "-c", f"{start} --output rows | wc -c"]
        quiet, printed = run(["sh", "-c", f"{start} --quiet"]).seconds, run(piped)
        rows, rate = printed.seconds, int(printed.out) / printed.seconds / 1e6
        print(f"{file.stem:20}10 million: quiet {quiet:5.2f} s, rows into a pipe {rows:5.2f} s ({rate:.0f} MB/s)")


def sizes(pavane: str, folder: Path, _: Path) -> None:
    file = folder / "large"
    for size in (10**6, 10**7):
        # Written line by line, since a child's peak memory starts from this process's.
        for name, gaps in [("options", "\n"), ("levels", " \n")]:
            with file.open("w") as out:
                out.write("a" * (name == "options"))
                out.writelines(f"{gap}{'a' if name == 'options' else f'i{n}'}" for gap in gaps for n in range(size))
            start = time.perf_counter()
            child = subprocess.Popen([pavane, *LIST, "--input-format", "dlx", file], stdout=subprocess.DEVNULL)
            _pid, status, usage = os.wait4(child.pid, 0)
            if status:
                sys.exit(f"{size} {name}: no answer")
            print(f"{size:10,} {name:9}{time.perf_counter() - start:6.2f} s {usage.ru_maxrss / 1024:6.0f} MB")


def main() -> None:
    args = arguments(__doc__).parse_args()
    pavane = program(args.pavane)
    with tempfile.TemporaryDirectory() as folder:
        for job in (sizes, threads, links, parts, printing):
            if args.only in job.__name__:
                job(pavane, Path(folder), args.data)


if __name__ == "__main__":
    main()
