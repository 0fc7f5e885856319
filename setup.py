from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.command.sdist import sdist


class WholeSdist(sdist):
    """With all of the tests and the manual. The top level has no place for a MANIFEST.in."""

    def make_release_tree(self, base_dir: str, files: list[str]) -> None:
        found = [path for top in ("tests", "docs") for path in Path(top).rglob("*.*")]
        extra = [path.as_posix() for path in found if path.is_file() and path.suffix != ".pyc"]
        super().make_release_tree(base_dir, sorted({*files, *extra}))


# A build folder that stays would put an earlier build's deleted modules into this one.
with TemporaryDirectory() as build_folder:
    setup(cmdclass={"sdist": WholeSdist}, options={"build": {"build_base": build_folder}})
