import ast
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from support.needs import ROOT

SOURCE = ROOT / "src" / "minesweeper"
CORE = {"rules", "solver", "formats", "dealer", "coach", "course", "storage"}
SHARED = CORE | {"play"}
MAY_IMPORT = {
    "rules": set(),
    "solver": {"rules"},
    "formats": {"rules"},
    "dealer": {"rules", "solver"},
    "coach": {"rules", "solver", "formats", "dealer"},
    "course": {"rules", "solver", "formats", "dealer", "coach"},
    "storage": {"rules", "formats"},
    "play": CORE,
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


def test_a_name_means_one_thing_in_the_whole_package():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                homes[node.name].append(path.name)
            elif isinstance(node, ast.Assign) and "TypeVar(" not in ast.unparse(node):
                homes[ast.unparse(node.targets[0])].append(path.name)
    shared = {name for name, paths in homes.items() if len(paths) > 1 and name[0] != "_"}
    assert shared == {"run", "read"}  # what every command has, and every reader of replays


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_library_and_plain_play_load_no_curses():
    loaded = modules_after("from minesweeper import *\nimport minesweeper.console.plain.game")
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
