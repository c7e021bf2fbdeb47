import pytest

import pavane


@pytest.fixture
def queens():
    def build(n):
        options = {
            (r, c): [("row", r), ("column", c), ("up", r + c), ("down", r - c)] for r in range(n) for c in range(n)
        }
        return pavane.Problem(options, primary=[(kind, i) for kind in ("row", "column") for i in range(n)])

    return build
