"""Things outside the project that some tests need."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("MINESWEEPER_TEST_DATA", ROOT.parent / "shared" / "data"))


def need(present, what):
    """Skip without it, but never under CI, where a skip would hide a missing step."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def reference(name):
    path = DATA / name
    need(path.exists(), f"the reference data {name} (set MINESWEEPER_TEST_DATA)")
    text = path.read_text()
    return json.loads(text) if name.endswith(".json") else list(map(json.loads, text.splitlines()))
