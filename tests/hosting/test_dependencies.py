"""What the source imports is declared, so that no other package's upgrade can take it away."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
REQUIRED = [each.partition(";")[0] for each in PROJECT["dependencies"] + EXTRAS["postgres"] + EXTRAS["train"]]


def name_of(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported():
    for file in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    declared, providers = set(map(name_of, REQUIRED)), packages_distributions()
    modules = set(imported()) - sys.stdlib_module_names - {"barpoint"}
    assert {each for each in modules & providers.keys() if declared.isdisjoint(map(name_of, providers[each]))} == set()


def test_every_dependency_but_the_certificates_has_an_upper_bound():
    assert [name_of(each) for each in REQUIRED if "<" not in each and "==" not in each] == ["certifi"]


def required_on(platform, machine, python):
    system = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    return [
        each for each in map(Requirement, PROJECT["dependencies"]) if not each.marker or each.marker.evaluate(system)
    ]


@pytest.mark.parametrize("python", ["3.11", "3.14", "3.15"])
@pytest.mark.parametrize("system", ["linux x86_64", "darwin x86_64", "darwin arm64", "win32 AMD64", "linux aarch64"])
def test_bgsage_is_required_only_where_it_has_wheels(system, python):
    names = {each.name for each in required_on(*system.split(), python)}
    assert "numpy" in names
    assert ("bgsage" in names) == (python != "3.15" and system != "linux aarch64")


@pytest.mark.parametrize(
    ("name", "last", "later"), [("argon2-cffi-bindings", "25.1", "26.1"), ("cryptography", "48.0.1", "49")]
)
def test_intel_macs_get_the_last_releases_with_wheels(name, last, later):
    bounds = [each.specifier for each in required_on("darwin", "x86_64", "3.13") if each.name == name]
    assert [all(version in bound for bound in bounds) for version in (last, later)] == [True, False]


def imports_on_loading(file):
    for node in ast.parse(file.read_bytes()).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_needs_bgsage_to_load():
    """pytest loads every module and test file, and one that failed to load would stop the whole run."""
    optional = re.compile(r"(bgsage|bgbot_cpp|gnubg_nn)\b")
    files = [*(ROOT / "src").rglob("*.py"), *(ROOT / "tests").rglob("*.py")]
    assert [file.name for file in files if any(map(optional.match, imports_on_loading(file)))] == []
