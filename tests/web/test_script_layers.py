"""What import-linter holds for the Python, for the browser's modules."""

import re
from pathlib import Path

import barpoint.web

SCRIPTS = Path(barpoint.web.__file__).parent / "static" / "js"
# Each may import those before it. Any other folder is a page's, which may import all of these and no other page's.
SHARED = [
    "lib",
    "board",
    "widgets/presses",
    "widgets/ui",
    "widgets/tournaments",
    "widgets/notices",
    "widgets/site",
    "widgets/people",
    "widgets/sharing",
    "widgets/moving",
    "widgets/tables",
    "widgets/seasons",
    "widgets/tournament-terms",
    "widgets/analysis",
    "widgets/notes",
]
# What needs nothing from the page that it is on.
FOR_BOARDS = {"lib/bots.js", "lib/dom.js", "lib/messages.js", "lib/words.js"}


def imports():
    return [
        (path.relative_to(SCRIPTS), (path.parent / target).resolve().relative_to(SCRIPTS.resolve()))
        for path in SCRIPTS.rglob("*.js")
        for target in re.findall(r'(?:from |import[ (])"(\.[^"]+)"(?! \*/|\)\.[A-Z])', path.read_text(encoding="utf-8"))
    ]


def folder_of(script):
    return "/".join(script.parts[: 2 if script.parts[0] == "widgets" else 1])


def test_every_widget_has_a_place_in_the_order():
    assert {folder_of(path.relative_to(SCRIPTS)) for path in (SCRIPTS / "widgets").rglob("*.js")} <= set(SHARED)


def test_imports_point_one_way():
    def allowed(folder):
        return [*(SHARED[: SHARED.index(folder)] if folder in SHARED else SHARED), folder]

    assert len(imports()) > 100
    assert [
        (source, target) for source, target in imports() if folder_of(target) not in allowed(folder_of(source))
    ] == []


def test_the_tables_core_reaches_no_page_clock_or_network():
    reached = {path.relative_to(SCRIPTS) for path in (SCRIPTS / "table" / "core").glob("*.js")}
    while (
        more := {target for source, target in imports() if source in reached and (SCRIPTS / target).exists()} - reached
    ):
        reached |= more
    impure = r"\b(document\.|window\b|setTimeout|setInterval|performance\.|Date\.now|Math\.random|fetch\(|Storage\b)"
    assert len(reached) > 15
    assert [path for path in reached if re.search(impure, (SCRIPTS / path).read_text("utf-8"))] == []


def test_a_board_knows_nothing_of_its_page():
    boards = [path.relative_to(SCRIPTS).as_posix() for path in (SCRIPTS / "board").glob("*.js")]
    usable = {*boards, *FOR_BOARDS}
    assert {target.as_posix() for source, target in imports() if source.as_posix() in usable} <= usable
    assert [name for name in boards if re.search("[bB]yId|document.query", (SCRIPTS / name).read_text("utf-8"))] == []
