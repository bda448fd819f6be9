"""The one way for a test to get anything that is not Python. Without the tool, the test skips and says how to get it.

Ask in the test, or in a fixture or helper that it calls, and not while its module is imported:

    subprocess.run([needs_program("node"), "--test", file])
    script = needs_node_module("axe-core") / "axe.min.js"

`tests.support.bare_machine` hides whatever a test has not asked for.
"""

import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MACHINES_PATH = os.environ.get("PATH", os.defpath)
# Debian keeps PostgreSQL, servers and games out of an ordinary user's PATH.
_POSTGRES_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
_SEARCH_PATH = os.pathsep.join([*_POSTGRES_FOLDERS, MACHINES_PATH, "/usr/sbin", "/usr/games"])
_DEBIAN_PACKAGES = {
    "WebKitWebDriver": "webkit2gtk-driver",
    "Xvfb": "xvfb",
    "bearoffdump": "gnubg",
    "node": "nodejs",
    "setpriv": "util-linux",
    **dict.fromkeys(["createdb", "initdb", "pg_ctl", "pg_dump"], "postgresql"),
}
_FONTS = "the DejaVu fonts (Debian: apt-get install fonts-dejavu-core)"
_OLDEST_NODE = 18  # the first with `node --test`

asked_for = []
"""The paths of the programs, files and folders that the running test may use."""


def allow(paths):
    asked_for.extend(paths)
    if asked_for:
        os.environ["PATH"] = MACHINES_PATH  # a tool may run others


def _granted(path, how_to_get):
    if not path or not Path(path).exists():
        pytest.skip(f"needs {how_to_get}")
    allow([Path(path)])
    return path


def needs_program(name, *alternatives):
    """The path of the first of these that is installed. An alternative may be a path."""
    found = next(filter(None, (shutil.which(each, path=_SEARCH_PATH) for each in (name, *alternatives))), None)
    program = _granted(found, f"{name} (Debian: apt-get install {_DEBIAN_PACKAGES.get(name, name)})")
    if name == "node":
        _needs_node_set_up(program)
    return program


def needs_node_module(name):
    """The folder of a package that `package.json` lists."""
    return _granted(ROOT / "node_modules" / name, f"{name} (npm install)")


def needs_file(path, debian_package):
    return _granted(path, f"{path} (Debian: apt-get install {debian_package})")


def needs_fonts():
    """For a browser. Linux may have no font at all, which crashes Chromium, or none for Persian."""
    if sys.platform == "linux":
        _granted(next(Path("/usr/share/fonts").rglob("DejaVuSans.ttf"), None), _FONTS)


def _needs_node_set_up(node):
    """What a script imports cannot be seen from here, so to ask for Node is to ask for all of the packages."""
    if _major_version(node) < _OLDEST_NODE:
        pytest.skip(f"needs Node {_OLDEST_NODE} or later")
    for name in json.loads((ROOT / "package.json").read_bytes())["devDependencies"]:
        needs_node_module(name)


@cache
def _major_version(node):
    return int(subprocess.check_output([node, "--version"], text=True).removeprefix("v").partition(".")[0])
