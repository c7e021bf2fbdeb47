import itertools
import os
import pickle
import random
import shutil
import signal
import subprocess
import threading
import warnings
from collections import Counter, namedtuple
from pathlib import Path

import pytest

import pavane

Case = namedtuple("Case", "problem given solutions costs")


@pytest.fixture
def queens():
    def build(n):
        options = {
            (r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r in range(n) for c in range(n)
        }
        return pavane.Problem(options, primary=[(kind, i) for kind in ("row", "column") for i in range(n)])

    return build


def brute_force(options, bounds):
    for size in range(len(options) + 1):
        for chosen in itertools.combinations(options, size):
            uses = [(item, colour) for label in chosen for item, colour in options[label].items()]
            counts = Counter(item for item, _ in uses)
            others = [[colour for own, colour in uses if own == item] for item in counts if item not in bounds]
            if (
                all(any(item in bounds for item in options[label]) for label in chosen)
                and all(low <= counts[item] <= high for item, (low, high) in bounds.items())
                and all(len(colours) == 1 or (len(set(colours)) == 1 and None not in colours) for colours in others)
            ):
                yield list(chosen)


@pytest.fixture(scope="session")
def cases():
    """Small problems with every feature, each with the keywords of a question and the solutions that it has."""
    rng, made = random.Random(1), []
    for _ in range(200):
        items = [1, "1", (2, "b"), frozenset("xy")]
        bounds = {item: rng.choice([(1, 1), (1, 1), (0, 1), (1, 2)]) for item in items}
        options = {
            f"o{n}": dict.fromkeys(rng.sample(items, rng.randint(0, 2)))
            | {item: rng.choice([None, 0, "0", ""]) for item in rng.sample([None, ""], rng.randint(0, 1))}
            for n in range(9)
        }
        costs = {label: rng.randint(-5, 5) for label in options}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "the primary item")
            problem = pavane.Problem(options, primary=items, bounds=bounds, costs=costs)
        problem = rng.choice([problem, pickle.loads(pickle.dumps(problem))])
        force, forbid = rng.sample(list(options), rng.randint(0, 1)), rng.sample(list(options), rng.randint(0, 1))
        solutions = [own for own in brute_force(options, bounds) if {*force} <= {*own} and not {*forbid} & {*own}]
        engine = rng.choice(["auto", "auto", "links", "tuned"])
        given = {"force": force, "forbid": forbid, "threads": rng.randint(1, 3), "engine": engine}
        made.append(Case(problem, given, sorted(solutions), costs))
    assert sum(bool(case.solutions) for case in made) > 50
    return made


@pytest.fixture
def ctrl_c():
    """Has Ctrl-C come soon. The timer is a Python thread, so it fires only if the search has released the GIL."""
    # A shell's background job starts with the signal ignored, and Python leaves it so.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    signal.signal(signal.SIGINT, inherited)


@pytest.fixture
def command():
    """Runs the command that `PAVANE` names, or else the one that Cargo has built."""
    path = os.environ.get("PAVANE") or shutil.which("pavane", path=Path(__file__).parents[2] / "target/debug")
    if path is None:
        pytest.skip("the command has not been built")
    return lambda *words: subprocess.run([path, *map(str, words)], check=False, capture_output=True, encoding="utf-8")
