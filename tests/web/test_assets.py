"""Scripts and sheets are served smaller than they are written, and mean the same."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from barpoint import web
from tests.support.tools import needs_program

STATIC = Path(web.__file__).parent / "static"
# Prints the files whose two texts differ once TypeScript has parsed them and written them out again.
COMPARE = """
const ts = require("typescript");
const printer = ts.createPrinter({ removeComments: true });
const printed = (text) => printer.printFile(ts.createSourceFile("module.js", text, ts.ScriptTarget.Latest));
const files = Object.entries(JSON.parse(require("fs").readFileSync(0, "utf8")));
console.log(files.filter(([, [written, served]]) => printed(written) !== printed(served)).map(([name]) => name).join());
"""


def written_and_served(club, pattern):
    names = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob(pattern)]
    get, plain = club.stranger.get, {"Accept-Encoding": "identity"}
    return {name: [(STATIC / name).read_text("utf-8"), get(f"/static/0/{name}", headers=plain).text] for name in names}


def test_a_served_script_is_the_same_program_on_the_same_lines(club):
    scripts = written_and_served(club, "*.js")
    assert all(written.count("\n") == served.count("\n") for written, served in scripts.values())
    assert not any(re.search(r"^( |//|/\*)", served) for _, served in scripts.values())
    scripts["a string of two lines"] = ["x = `a\n  b`", "x = `a\nb`"]
    command = [needs_program("node"), "-e", COMPARE]
    differing = subprocess.check_output(command, input=json.dumps(scripts), text=True, cwd=Path(__file__).parent)
    assert differing.strip() == "a string of two lines"


def test_a_served_sheet_lacks_only_comments_and_space(club):
    for texts in written_and_served(club, "*.css").values():
        written, served = (re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split() for text in texts)
        assert served == written


@pytest.mark.parametrize(
    ("accepted", "used"),
    [
        ("gzip, deflate, br", "br"),
        ("gzip;q=1.0, br;q=0.5", "br"),
        ("gzip, deflate", "gzip"),
        ("gzip, br;q=0", "gzip"),
        ("br ; q=0.000, identity", None),
        ("", None),
    ],
)
def test_a_module_is_packed_as_well_as_the_browser_allows(club, accepted, used):
    reply = club.stranger.get("/static/0/js/lib/dom.js", headers={"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == used
    assert "export function" in reply.text


def test_a_languages_messages_are_served_at_any_address_that_names_them(club):
    for folder in ("messages", "js/messages"):
        reply = club.stranger.get(f"/static/0/{folder}/de.js", headers={"Accept-Encoding": "br, gzip"})
        assert reply.text.startswith("globalThis.barpointCatalogue")
