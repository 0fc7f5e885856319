import doctest
import json
import re
from configparser import ConfigParser

import pytest

import minesweeper
from minesweeper.cli.main import COMMANDS
from minesweeper.course.course import TOPICS
from minesweeper.tui.app import all_actions
from minesweeper.tui.bindings import keys_text
from minesweeper.tui.settings import SETTINGS, SettingsStore
from support.improving import improving_games, store_over_days
from support.manual import PAGES, blocks, page
from support.needs import ROOT

GUIDE = [name for name, path in PAGES.items() if path.parent.name == "guide"]


def test_the_package_and_the_changelog_have_the_version_of_setup_cfg():
    (settings := ConfigParser()).read(ROOT / "setup.cfg")
    newest = re.search(r"^## (.*)", page("changelog.md"), re.MULTILINE)[1]
    assert settings["metadata"]["version"] == minesweeper.__version__ == newest


def test_the_library_examples_run():
    result = doctest.testfile(str(PAGES["library.md"]), module_relative=False)
    assert result.attempted > 10
    assert result.failed == 0


def test_every_public_name_exists_and_is_listed():
    for name in minesweeper.__all__:
        assert getattr(minesweeper, name).__name__ == name
        assert f"`{name}" in page("library.md")


def test_the_command_examples_print_what_they_show(run):
    for example in "".join(blocks("commands.md", "console")).split("$ minesweeper ")[1:]:
        command, _, output = example.partition("\n")
        assert run(*command.split()) == (0, output, "")


def test_the_students_players_win_what_the_manual_says(run, tmp_path):
    for program, example in zip(blocks("class.md", "python"), blocks("class.md", "console")):
        command, _, output = example.removeprefix("$ minesweeper ").partition("\n")
        assert len(program.splitlines()) <= 20
        (tmp_path / command.split()[2]).write_text(program)
        assert run(*command.split())[:2] == (0, output)
    assert run("review", "loss.json").code == 0


def test_every_command_and_option_is_documented(run):
    manual = page("commands.md")
    for command in ["", *COMMANDS]:
        assert f"## minesweeper {command}".strip() in manual
        for option in re.findall(r"--[a-z-]+", run(*command.split(), "--help").out):
            assert option in manual


def test_the_key_table_is_the_table_of_actions():
    tables = page("keys.md").partition("## The mouse")[0]
    listed = {
        name.strip("`"): its_keys
        for names, keys in re.findall(r"^\| (`.+?) \| (.+?) \|", tables, re.MULTILINE)
        for name, its_keys in zip(names.split(", "), keys.split(", "), strict=True)
    }
    assert listed == {name: keys_text(action.keys) for name, action in all_actions().items()}


def test_the_example_settings_and_game_are_accepted(run, tmp_path):
    (tmp_path / "settings.ini").write_text(blocks("keys.md", "ini")[0])
    settings = SettingsStore("settings.ini", all_actions)
    assert (settings.preferences.theme, settings.check()) == ("colour-blind", ())
    assert '"won": true' in run("review", "-", "--json", stdin=blocks("files.md", "json")[0]).out


def test_the_files_that_the_manual_names_exist():
    files = [path.as_posix() for top in ("src", "tests") for path in (ROOT / top).rglob("*.py")]
    for name in re.findall(r"`([\w/]+\.py)`", page("development.md")):
        assert any(file.endswith(f"/{name}") for file in files), name


def test_links_lead_somewhere():
    for path in PAGES.values():
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [
                    each.lower().replace(",", "").replace(" ", "-") for each in headings
                ]


def test_the_settings_table_is_the_table_of_settings():
    table = page("keys.md").partition("## Settings")[2]
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \|", table, re.MULTILINE)
    listed = [(name, tuple(re.findall("`(.+?)`", values)), does) for name, values, does in rows]
    assert listed == [
        (name, (each.default, *[c for c in each.choices if c != each.default]), each.meaning)
        for name, each in SETTINGS.items()
    ]


def test_the_manual_stays_short_and_the_animation_small():
    assert sum(len(page(name).split()) for name in PAGES) <= 15_000
    assert (ROOT / "docs" / "pictures" / "game.gif").stat().st_size < 500_000


@pytest.mark.parametrize("name", GUIDE)
def test_a_page_of_the_guide_opens_with_a_picture_and_three_steps(name):
    _, picture, steps, *_ = page(name).split("\n\n")
    assert picture.startswith("![")
    assert [line[:2] for line in steps.splitlines()] == ["1.", "2.", "3."]
    assert f"(docs/guide/{name})" in page("README.md")


def test_every_lesson_is_in_the_reference():
    reference = page("commands.md") + page("terms.md")
    assert [name for name in TOPICS if f"`{name.replace(' ', '-')}`" not in reference] == []


def fields_of(value):
    """The names at any depth, but for those of tables that are looked up by a name."""
    if isinstance(value, list):
        return {name for each in value for name in fields_of(each)}
    if not isinstance(value, dict):
        return set()
    inner = [each for name, each in value.items() if name not in ("counts", "endings", "losses")]
    return {*value, *fields_of(inner)}


def test_every_json_field_is_in_the_reference(run, home, tmp_path):
    store_over_days(home, improving_games(20, "beginner", slips=1), days=40)
    (tmp_path / "position").write_text("---1\n-3-1\n--21\n----")
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "lucky.py").write_text(blocks("class.md", "python")[0])
    commands = ["stats", "stats --games", "review", "odds position --mines 5", "bot --games 1"]
    commands.append("bot --games 1 --player class")
    printed = [run(*command.split(), "--json").out for command in commands]
    for name, texts in (("commands.md", printed), ("files.md", [run("export").out])):
        fields = fields_of(list(map(json.loads, texts)))
        assert [field for field in fields if f"`{field}`" not in page(name)] == []
