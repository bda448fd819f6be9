"""A pytest plugin under which each test finds a machine with only Python, and the tools that it has asked for.

So a test that forgets to ask fails everywhere, and not only on a machine that lacks the tool.
"""

import errno
import mimetypes
import os
import sys
import sysconfig
import tempfile
import zoneinfo
from pathlib import Path

import pytest

from tests.support.tools import ROOT, allow, asked_for

_PYTHONS_FOLDER = Path(sys.executable).parent
_OWN_PROGRAMS = {Path(sys.executable), _PYTHONS_FOLDER / "barpoint"}
_PACKAGES = [Path(sysconfig.get_path(kind)) for kind in ("purelib", "platlib")]  # Playwright brings its own Node
# With what the standard library reads if it is there.
_SYSTEM_FOLDERS = ["/dev", "/etc", "/proc", "/sys", *zoneinfo.TZPATH, *mimetypes.knownfiles]
_NOT_IN_THE_SOURCE = [ROOT / "node_modules", ROOT / ".git"]
# Where an audit event has the program among its arguments.
_PROGRAM_ARGUMENT = {"subprocess.Popen": 0, "os.exec": 0, "os.posix_spawn": 0, "os.spawn": 1, "os.system": 0}


def _is_within(path, folders):
    return f"{path}{os.sep}".startswith(tuple(f"{folder}{os.sep}" for folder in folders))


def _hide(path):
    reason = "Hidden from a test that has not asked for it through tests/support/tools.py"
    raise FileNotFoundError(errno.ENOENT, reason, str(path))


def _check_program(program):
    is_named = program.name == str(program) and program.name in {each.name for each in asked_for}
    if not (is_named or program in _OWN_PROGRAMS or _is_within(program, [*_PACKAGES, *asked_for])):
        _hide(program)


class BareMachine:
    def __init__(self, *, hides_other_files):
        """Files outside the source and Python are hidden only on request, as other systems keep theirs elsewhere."""
        self._hides_other_files = hides_other_files
        usual = [ROOT, sys.prefix, sys.base_prefix, *sys.path, tempfile.gettempdir(), *_SYSTEM_FOLDERS]
        self._usual_folders = {Path(each).resolve() for each in usual}
        self._asked_by_fixture = {}

    def pytest_sessionstart(self):
        sys.addaudithook(self._audit)

    def _audit(self, event, arguments):
        if event == "open":
            if not isinstance(arguments[0], int):
                self._check_file(Path(os.fsdecode(arguments[0])))
        elif event in _PROGRAM_ARGUMENT:
            _check_program(Path(os.fsdecode(arguments[_PROGRAM_ARGUMENT[event]])))

    def _check_file(self, file):
        paths = Path(os.path.normpath(file.absolute())), Path(os.path.realpath(file))  # by name, and after any link
        if any(_is_within(path, asked_for) for path in paths):
            return
        # Not these folders themselves: `shutil.rmtree` opens any folder of that name by its name alone.
        in_tree = any(_is_within(path.parent, _NOT_IN_THE_SOURCE) for path in paths)
        elsewhere = self._hides_other_files and not any(_is_within(path, self._usual_folders) for path in paths)
        if (in_tree or elsewhere) and file.is_file():
            _hide(file)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        asked_for.clear()
        os.environ["PATH"] = str(_PYTHONS_FOLDER)  # for the processes that the test starts, where no audit hook runs
        for name in item.fixturenames:
            allow(self._asked_by_fixture.get(name, ()))
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef, request):
        """What a fixture asks for holds for each test that shares it, and for its own teardown."""
        earlier = len(asked_for)
        try:
            return (yield)
        finally:
            own = self._asked_by_fixture[fixturedef.argname] = asked_for[earlier:]

            def before_teardown():
                self._asked_by_fixture.pop(fixturedef.argname, None)
                allow(own)

            request.addfinalizer(before_teardown)
