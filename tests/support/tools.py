"""The one way for a test to get anything that is not Python. Without the tool, the test skips and says how to get it.

Ask in the test, or in a fixture or helper that it calls, and not while its module is imported:

    subprocess.run([needs_program("node"), "--test", file])
    script = needs_node_module("axe-core") / "axe.min.js"
"""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Debian keeps these out of an ordinary user's PATH.
_POSTGRES_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
_SEARCH_PATH = os.pathsep.join([*_POSTGRES_FOLDERS, *os.get_exec_path(), "/usr/sbin", "/usr/games"])
_DEBIAN_PACKAGES = {"node": "nodejs"}


def needs_program(name):
    """The program's path."""
    found = shutil.which(name, path=_SEARCH_PATH)
    if not found:
        pytest.skip(f"needs {name} (Debian: apt-get install {_DEBIAN_PACKAGES.get(name, name)})")
    return found


def needs_node_module(name):
    """The folder of a package that `package.json` lists."""
    folder = ROOT / "node_modules" / name
    if not folder.exists():
        pytest.skip(f"needs {name}: npm install")
    return folder
