"""The page's pure modules, under Node's own test runner."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tools import ROOT, needs_program


@pytest.mark.parametrize("name", sorted(path.name for path in Path(__file__).parent.glob("*.test.js")))
def test_under_node(name):
    command = [needs_program("node"), "--test", f"tests/js/{name}"]
    environment = os.environ | {"BARPOINT_PYTHON": sys.executable}
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr
