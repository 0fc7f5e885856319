import doctest
import re
from configparser import ConfigParser

import minesweeper
from minesweeper.cli.main import COMMANDS
from minesweeper.tui.app import all_actions
from minesweeper.tui.bindings import keys_text
from minesweeper.tui.settings import SETTINGS, SettingsStore
from support.needs import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)
    assert found
    return found


def test_the_package_and_the_changelog_have_the_version_of_setup_cfg():
    (settings := ConfigParser()).read(ROOT / "setup.cfg")
    newest = re.search(r"^## (.*)", page("changelog.md"), re.MULTILINE)[1]
    assert settings["metadata"]["version"] == minesweeper.__version__ == newest


def test_the_library_examples_run():
    result = doctest.testfile(str(ROOT / "docs" / "library.md"), module_relative=False)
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
    for program, example in zip(blocks("players.md", "python"), blocks("players.md", "console")):
        command, _, output = example.removeprefix("$ minesweeper ").partition("\n")
        assert len(program.splitlines()) <= 20
        (tmp_path / command.split()[2]).write_text(program)
        assert run(*command.split())[:2] == (0, output)
    assert run("review", "loss.json").code == 0


def test_every_command_and_option_is_documented(run):
    manual = "".join(page(path.name) for path in (ROOT / "docs").glob("*.md"))
    for command in ["", *COMMANDS]:
        assert f"## minesweeper {command}".strip() in manual
        for option in re.findall(r"--[a-z-]+", run(*command.split(), "--help").out):
            assert option in manual


def test_the_key_table_is_the_table_of_actions():
    listed = re.findall(r"^\| `([a-z_]{2,})` \| (.+?) \|", page("playing.md"), re.MULTILINE)
    assert dict(listed) == {name: keys_text(action.keys) for name, action in all_actions().items()}


def test_the_example_settings_and_game_are_accepted(run, tmp_path):
    (tmp_path / "settings.ini").write_text(blocks("settings.md", "ini")[0])
    settings = SettingsStore("settings.ini", all_actions)
    assert (settings.preferences.theme, settings.check()) == ("colour-blind", ())
    assert '"won": true' in run("review", "-", "--json", stdin=blocks("formats.md", "json")[0]).out


def test_the_files_that_the_manual_names_exist():
    files = [path.as_posix() for top in ("src", "tests") for path in (ROOT / top).rglob("*.py")]
    for name in re.findall(r"`([\w/]+\.py)`", page("development.md")):
        assert any(file.endswith(f"/{name}") for file in files), name


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", path.read_text("utf-8")):
            target = path.parent / file if file else path
            assert target.exists(), (path, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_settings_table_is_the_table_of_settings():
    rows = re.findall(r"^\| `(\w+)` \| (.+?) \| (.+?) \|", page("settings.md"), re.MULTILINE)
    listed = [(name, tuple(re.findall("`(.+?)`", values)), does) for name, values, does in rows]
    assert listed == [
        (name, (each.default, *[c for c in each.choices if c != each.default]), each.meaning)
        for name, each in SETTINGS.items()
    ]
