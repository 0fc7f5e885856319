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


def reference_path(name):
    """Skip where there is no reference data. Where there is, a missing file is a failure."""
    if not DATA.is_dir() and "MINESWEEPER_TEST_DATA" not in os.environ:
        pytest.skip("needs the reference data (set MINESWEEPER_TEST_DATA)")
    assert (DATA / name).exists(), f"the reference data has no {name}"
    return DATA / name


def reference(name):
    text = reference_path(name).read_text(encoding="utf-8")
    return json.loads(text) if name.endswith(".json") else list(map(json.loads, text.splitlines()))
