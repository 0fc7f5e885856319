import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from itertools import takewhile
from operator import eq

import pytest

from minesweeper.tui.app import all_actions
from support.needs import ROOT

SOURCE = ROOT / "src" / "minesweeper"
CORE = {"rules", "solver", "formats", "dealer", "coach", "storage"}
SHARED = CORE | {"play", "course"}
MAY_IMPORT = {
    "rules": set(),
    "solver": {"rules"},
    "formats": {"rules"},
    "dealer": {"rules", "solver"},
    "coach": {"rules", "solver", "formats", "dealer"},
    "storage": {"rules", "formats"},
    "play": CORE,
    "course": CORE | {"play"},
    "console": SHARED,
    "tui": SHARED,
    "cli": SHARED | {"console", "tui", "__version__"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_rooms_import_only_downward():
    for path in SOURCE.rglob("*.py"):
        room = path.relative_to(SOURCE).parts[0].removesuffix(".py")
        if room not in ("__init__", "__main__"):
            used = {name[1] for name in imports(path) if name[0] == "minesweeper"}
            assert used <= MAY_IMPORT[room] | {room}, path


def test_only_the_terminal_imports_curses():
    users = [p for p in SOURCE.rglob("*.py") if any(name[0] == "curses" for name in imports(p))]
    assert {path.parent for path in users} == {SOURCE / "tui" / "terminal"}


def test_no_files_import_each_other_in_a_circle():
    """Late imports and those under TYPE_CHECKING count too."""
    files = {
        ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts): path
        for path in SOURCE.rglob("*.py")
    }
    needs = {
        module: {".".join(name[:end]) for name in imports(path) for end in (-1, None)} & set(files)
        for module, path in files.items()
    }
    assert "minesweeper.storage.database" in needs["minesweeper.storage.history"]
    TopologicalSorter(needs).prepare()  # raises CycleError, which names the circle


def test_no_folders_import_each_other_in_a_circle():
    """Within a folder, each folder in it counts as one, beside its files."""
    needs = defaultdict(set)
    for path in SOURCE.rglob("*.py"):
        own = path.relative_to(SOURCE.parent).with_suffix("").parts
        for name in (name for name in imports(path) if name[0] == "minesweeper"):
            depth = 1 + len([*takewhile(bool, map(eq, own, name))])
            needs[own[:depth]].add(tuple(name[:depth]))
    assert ("minesweeper", "tui", "drawing") in needs["minesweeper", "tui", "screens"]
    TopologicalSorter(needs).prepare()


def nodes_in(*folders):
    for path in (path for folder in folders for path in (SOURCE / folder).rglob("*.py")):
        yield from ((path, node) for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_the_front_ends_know_nothing_of_the_history():
    not_of_the_history = {"boards", "files", "settings_file"}
    for path, node in nodes_in("tui", "console"):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("minesweeper.storage"):
            assert node.module.split(".")[-1] in not_of_the_history, path
            assert "HistoryError" not in [alias.name for alias in node.names], path
        assert not (isinstance(node, ast.Attribute) and node.attr == "history"), path


def test_no_screen_compares_the_name_of_an_action_or_runs_a_job():
    actions = set(all_actions()) - {"mines"}  # that is also a line of the start screen's form
    for path, node in nodes_in("tui/screens"):
        if isinstance(node, ast.Compare):
            sides = [
                each
                for side in (node.left, *node.comparators)
                for each in getattr(side, "elts", [side])
            ]
            named = {each.value for each in sides if isinstance(each, ast.Constant)}
            assert not named & actions or ast.unparse(node).startswith("gesture.kind"), path
        if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("jobs"):
            assert node.attr not in ("result", "later"), path


def test_a_name_means_one_thing_in_the_whole_package():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                homes[node.name].append(path.name)
            elif isinstance(node, ast.Assign) and "TypeVar(" not in ast.unparse(node):
                homes[ast.unparse(node.targets[0])].append(path.name)
    shared = {name for name, paths in homes.items() if len(paths) > 1 and name[0] != "_"}
    assert shared == {"read"}  # what every reader of replays has


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_library_and_plain_play_load_no_curses():
    loaded = modules_after("from minesweeper import *\nimport minesweeper.console.game")
    assert "minesweeper.console.assignment" in loaded
    assert "curses" not in loaded


@pytest.mark.parametrize("arguments", [[], ["--level", "expert"]])
def test_the_first_frame_waits_for_neither_the_history_nor_the_solver(arguments):
    loaded = modules_after(
        "import minesweeper.cli.main as main, minesweeper.cli.startup as startup, os\n"
        "def first_frame(controller, first, theme, offered):\n"
        "    settings = startup.SettingsStore('none', startup.all_actions)\n"
        "    startup.App(startup.Context(controller, settings, offered), first).draw(24, 80)\n"
        "    print(*sys.modules, flush=True)\n"
        "    os._exit(0)\n"
        "startup.run_full_screen, startup.why_no_full_screen = first_frame, lambda: None\n"
        f"main.main({arguments})"
    )
    screens = {name for name in loaded if name.startswith("minesweeper.tui.screens.")}
    assert screens == {f"minesweeper.tui.screens.{'board' if arguments else 'start'}"}
    slow = {"sqlite3", "json", "pathlib", "shutil", "tempfile", "statistics"}
    assert not slow & set(loaded)
    assert not {"minesweeper.solver.frontier", "minesweeper.coach.explaining.phrases"} & set(loaded)
    assert ("argparse" in loaded) == bool(arguments)


def test_there_are_few_late_imports():
    late = [
        f"{path.name}: {ast.unparse(node)}"
        for path in SOURCE.rglob("*.py")
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert 0 < len(set(late)) <= 15, "\n".join(sorted(set(late)))
