"""Planted tests, run by a second pytest in a small copy of the tree: those that forget to ask for a tool must fail."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.tools import ROOT, needs_program

FORGETFUL = """
def test_module(): AXE.read_text()
def test_history(): Path(".git/HEAD").read_text()
def test_program_by_name(): subprocess.run(["gnubg"])
def test_program_by_path(): subprocess.run([MACHINE / "gnubg"])
def test_program_in_a_shell(): subprocess.run(str(MACHINE / "gnubg"), shell=True)
def test_program_in_a_child(): subprocess.run([sys.executable, "-c", "import os; os.execlp('gnubg', 'x')"], check=True)
def test_another_program(): needs_program("gnubg"); subprocess.run([MACHINE / "nginx"])
def test_a_program_of_another_tests_fixture(tmp_path_factory): subprocess.run([MACHINE / "nginx"])
"""
CAREFUL = """
def test_asks_for_a_module(): (needs_node_module("axe-core") / "axe.min.js").read_text()
def test_asks_for_a_program(): subprocess.run([needs_program("gnubg")], check=True); subprocess.run(["gnubg"])
def test_asks_for_a_file(): needs_file(MACHINE / "book", "gnubg").read_text()
def test_asks_in_a_fixture(nginx, tmp_path_factory): subprocess.run([nginx])
def test_shares_that_fixture(nginx): subprocess.run([nginx])
def test_clears_its_own_folder(tmp_path): (tmp_path / "node_modules").mkdir(); shutil.rmtree(tmp_path)
def test_needs_only_python(): subprocess.run([sys.executable, "-c", ""], check=True)
"""
LACKING = """
def test_missing_program(): needs_program("no-such-program")
def test_missing_module(): needs_node_module("fast-check")
def test_node_without_its_packages(): needs_program("node")
"""
HEAD = """
import shutil, subprocess, sys, pytest
from pathlib import Path
from tests.support.tools import *

AXE, MACHINE = ROOT / "node_modules/axe-core/axe.min.js", ROOT.parent / "machine"

@pytest.fixture(scope="module")
def nginx():
    yield (program := needs_program("nginx"))
    subprocess.run([program])

def test_file_elsewhere(): (MACHINE / "book").read_text()
"""
ENGINE = """
from tests.engine.situations import needs_engine

def test_wrong_before_the_engine_was_missed(): assert False
@needs_engine
def test_about_the_engine(): assert False
def test_passes_the_engine_by(own_club): own_club().stranger.get("/api/club")
def test_leans_on_the_engine(own_club):
    opinion = own_club().guest().post("/api/analysis", {"id": "standard:6x2:6x2:21"})
    assert opinion.json()["engine"] == "bgsage"
"""


def names(tests):
    return re.findall(r"def (test_\w+)", tests)


@pytest.fixture
def run(tmp_path):
    """The outcome of each planted test, and all that pytest said."""
    tree, machine = tmp_path / "tree", tmp_path / "machine"
    shutil.copytree(ROOT / "tests/support", tree / "tests/support")
    files = {name: (ROOT / name).read_text() for name in ("tests/conftest.py", "tests/engine/situations.py")}
    files |= {"tests/__init__.py": "", "node_modules/axe-core/axe.min.js": "", ".git/HEAD": "", "scratch/keep": ""}
    files |= {"package.json": '{"devDependencies": {"fast-check": ""}}', "pytest.ini": "", "../machine/book": ""}
    files |= {f"../machine/{name}": f"#!{needs_program('sh')}\necho v20.0.0" for name in ("gnubg", "nginx", "node")}
    for name, text in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)
        (tree / name).chmod(0o755)

    def run_planted(modules, *options):
        for name, text in modules.items():
            (tree / name).write_text(text)
        environment = os.environ | {"PATH": str(machine), "TMPDIR": str(tree / "scratch"), "PYTEST_ADDOPTS": ""}
        command = [sys.executable, "-m", "pytest", "tests", "-v", "-rs", "--tb=line", *options]
        said = subprocess.run(command, cwd=tree, env=environment, stdout=subprocess.PIPE, text=True).stdout
        return dict(re.findall(r"::(test_\w+) ([A-Z]+)", said)), said

    return run_planted


@pytest.mark.parametrize(
    ("options", "lacking", "elsewhere"), [([], "SKIPPED", "PASSED"), (["--ci"], "FAILED", "FAILED")]
)
def test_a_tool_is_there_only_for_a_test_that_asks(run, options, lacking, elsewhere):
    outcomes, said = run({"tests/test_planted.py": HEAD + CAREFUL + FORGETFUL + LACKING}, *options)
    assert outcomes == {
        **dict.fromkeys(names(CAREFUL), "PASSED"),
        **dict.fromkeys(names(FORGETFUL), "FAILED"),
        **dict.fromkeys(names(LACKING), lacking),
        "test_file_elsewhere": elsewhere,
    }, said
    assert "has not asked for it through tests/support/tools.py" in said
    assert "needs no-such-program (Debian: apt-get install no-such-program)" in said
    assert "needs fast-check (npm install)" in said


def test_without_the_engine_only_the_tests_that_miss_it_skip(run):
    outcomes, said = run(
        {
            "bgsage.py": "raise ImportError",
            "tests/test_first.py": ENGINE,
            "tests/test_second.py": "def test_wrong_in_the_next_module(): assert False",
        }
    )
    assert outcomes == {
        "test_wrong_before_the_engine_was_missed": "FAILED",
        "test_about_the_engine": "SKIPPED",
        "test_passes_the_engine_by": "PASSED",
        "test_leans_on_the_engine": "SKIPPED",
        "test_wrong_in_the_next_module": "FAILED",
    }, said
