"""The pages of the manual, and the examples in them."""

import re

from support.needs import ROOT

PAGES = {path.name: path for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]}


def page(name):
    return PAGES[name].read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found
