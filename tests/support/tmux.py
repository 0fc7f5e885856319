"""The installed command in a real terminal."""

import os
import subprocess
import sysconfig
import time

PROMPT = "ready>"


class Tmux:
    """A shell in a tmux server of its own."""

    def __init__(self, folder):
        self._socket = f"minesweeper-test-{os.getpid()}-{time.monotonic_ns()}"
        path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
        shell = [
            "env",
            "-u",
            "NO_COLOR",
            f"PATH={path}",
            f"PS1={PROMPT} ",
            "HISTFILE=",
            "bash",
            "--norc",
        ]
        self.command(
            "-f", os.devnull, "new", "-d", "-x", "80", "-y", "24", "-c", str(folder), *shell
        )
        self.expect(PROMPT)

    def command(self, *words):
        return subprocess.check_output(["tmux", "-u", "-L", self._socket, *words], encoding="utf-8")

    def close(self):
        subprocess.run(["tmux", "-L", self._socket, "kill-server"], capture_output=True)

    def enter(self, line):
        return self.send(line).press("Enter")

    def press(self, *keys):
        self.command("send-keys", *keys)
        return self

    def send(self, text):
        self.command("send-keys", "-H", *[f"{byte:02x}" for byte in text.encode()])
        return self

    def ask(self, variable):
        return self.command("display", "-p", f"#{{{variable}}}").strip()

    @property
    def screen(self):
        return self.command("capture-pane", "-p")

    def expect(self, text):
        until(lambda: text in self.screen, lambda: f"no {text!r} in:\n{self.screen}")
        return self

    def find(self, text):
        """Where the text starts, as a mouse report counts: column and line, from 1."""
        lines = self.expect(text).screen.splitlines()
        y = next(y for y, line in enumerate(lines) if text in line)
        return lines[y].index(text) + 1, y + 1


def until(condition, explain=lambda: "it never happened"):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
