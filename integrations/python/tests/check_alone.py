"""Checks the installed package, in an environment that has none of the frameworks."""

import importlib
import sys
import tarfile
from importlib.metadata import distribution
from pathlib import Path

import skillhold

ROOT = Path(__file__).resolve().parents[3]
installed, folder = distribution("skillhold"), Path(skillhold.__file__).parent
assert not folder.is_relative_to(ROOT), folder
assert (folder / "py.typed").is_file()

with tarfile.open(sys.argv[1]) as sdist:
    top = f"skillhold-{installed.version}"
    for name in "LICENSE-APACHE", "LICENSE-MIT":
        text = (ROOT / name).read_text()
        assert installed.read_text(f"licenses/{name}") == text, name
        assert sdist.extractfile(f"{top}/{name}").read().decode() == text, name

for extra in "adk", "claude", "deepagents":
    assert extra in installed.metadata.get_all("Provides-Extra")
    try:
        importlib.import_module(f"skillhold.{extra}")
    except ModuleNotFoundError as error:
        assert f"skillhold[{extra}]" in str(error), error
    else:
        sys.exit(f"The framework of skillhold.{extra} is installed without its extra.")
print("It has its licences and py.typed, and each adapter names its extra.")
