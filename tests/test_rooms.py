import ast
import subprocess
import sys

from support.needs import ROOT

SOURCE = ROOT / "src" / "minesweeper"
CORE = {"rules", "solver", "formats", "dealer", "coach", "storage"}
SHARED = CORE | {"play", "messages"}
MAY_IMPORT = {
    "rules": set(),
    "solver": {"rules"},
    "formats": {"rules"},
    "dealer": {"rules", "solver"},
    "coach": {"rules", "solver", "formats", "dealer"},
    "storage": {"rules", "formats"},
    "play": CORE,
    "messages": SHARED,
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
    assert users == [SOURCE / "tui" / "terminal.py"]


def modules_after(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_library_and_plain_play_load_no_curses():
    loaded = modules_after("from minesweeper import *\nimport minesweeper.console.plain")
    assert "minesweeper.console.menu" in loaded
    assert "curses" not in loaded


def test_the_first_frame_loads_neither_the_solver_nor_the_database():
    loaded = modules_after(
        "import minesweeper.cli.game as g, minesweeper.tui.launch\n"
        "with g.open_history() as history: g.make_app(history.choices(), history).draw(24, 80)"
    )
    assert "minesweeper.tui.screens.start" in loaded
    assert "minesweeper.tui.screens.board" not in loaded
    assert not {"minesweeper.solver", "minesweeper.coach", "sqlite3", "json"} & set(loaded)
