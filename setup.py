from pathlib import Path

from setuptools import setup
from setuptools.command.sdist import sdist


class WholeSdist(sdist):
    """With all of the tests and the manual. The top level has no place for a MANIFEST.in."""

    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        found = [path for top in ("tests", "docs") for path in Path(top).rglob("*.*")]
        extra = [path.as_posix() for path in found if path.is_file() and path.suffix != ".pyc"]
        super().make_release_tree(base_dir, sorted({*files, *extra}))


setup(cmdclass={"sdist": WholeSdist})
