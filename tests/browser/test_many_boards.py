"""A page can hold many boards, and be rid of them."""

from playwright.sync_api import expect

from tests.support.browser import prefer

# Twenty still boards of different colours, and one full board that follows the player's preferences.
BUILD = """async () => {
  const scripts = document.querySelector("script[type=module]").src;
  const [{ Board }, { PRESETS }, { myBoard }] = await Promise.all(
    ["../../board/board.js", "../../board/colours.js", "my-board.js"].map((path) => import(new URL(path, scripts))));
  const grid = document.querySelector("main");
  grid.replaceChildren();
  Object.assign(grid.style, { display: "flex", flexFlow: "row wrap", gap: "8px", maxWidth: "none" });
  const host = (id) => {
    const element = Object.assign(document.createElement("div"), { id, className: "board-host" });
    Object.assign(element.style, { width: "176px", height: "144px" });
    return grid.appendChild(element);
  };
  const presets = Object.values(PRESETS);
  window.boards = Array.from({ length: 20 }, (_, n) => new Board(host(`b${n}`), {
    still: true, rotated: n === 1, colours: { ...presets[n % presets.length], white: `#ff${(10 + 4 * n)}00` } }));
  boards.push(myBoard(host("mine")));
  window.gone = boards.map((board) => new WeakRef(board));
}"""

# The colour that is really painted, since a checker is a copy of a shape that all boards share.
PAINTED = """async (bytes) => {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, 0, 0);
  return [...canvas.getImageData(0, 0, 1, 1).data];
}"""


def green_in_a_white_checker(page, board):
    x, y = page.centre(f"{board} .checker.white")
    picture = page.page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    return page.page.evaluate(PAINTED, list(picture))[1]


def test_twenty_boards_have_their_own_colours_and_leave_nothing_behind(visit, pair):
    page = visit(prefer(pair[0], colours={"cloth": "#010203"}), painted=True).go("/leaderboard")
    expect(page["#players-empty"]).to_be_visible()
    page.page.evaluate(BUILD)

    expect(page[".board"]).to_have_count(21)
    for board, cloth in {"#b0": "rgb(39, 88, 74)", "#b2": "rgb(30, 42, 68)", "#mine": "rgb(1, 2, 3)"}.items():
        expect(page[f"{board} .cloth"].first).to_have_css("fill", cloth)
    assert green_in_a_white_checker(page, "#b19") - green_in_a_white_checker(page, "#b0") > 60
    in_home = ".checker.white[data-point='6']"
    assert page.centre(f"#b1 {in_home}")[1] < page.centre("#b1")[1] < page.centre(f"#b0 {in_home}")[1]
    ids = page["[id]"].evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))

    costly = ":is([tabindex], [data-control], [fill*=felt], [fill*=grain])"
    expect(page[f".still {costly}"]).to_have_count(0)
    assert page[f"#mine {costly}"].count() > 28

    # A listener or an observer that was left would keep its board alive.
    page.page.evaluate("() => { for (const board of boards.splice(0)) board.destroy() }")
    expect(page[".board"]).to_have_count(0)
    page.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    page.page.request_gc()
    assert page.page.evaluate("gone.filter((board) => board.deref()).length") == 0
