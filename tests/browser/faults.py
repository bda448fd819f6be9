"""What can be wrong with any page: its layout, and what axe-core finds."""

from pathlib import Path

from tests.support.tools import needs_node_module

TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text(encoding="utf-8")
LAYOUT_FAULTS = """([width, height]) => {
  const box = (element) => element.getBoundingClientRect();
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const name = (element) => element.id || element.textContent || element.className;
  const outside = ({left, top, right, bottom}) => left < -1 || top < -1 || right > width + 1 || bottom > height + 1;
  // Rows of a list under a mouse, and names within a line of chat, are text-sized on purpose.
  const small = ".lines .name" + (matchMedia("(pointer: coarse)").matches ? "" : ", .move-list *, .link");
  return [
    document.documentElement.scrollWidth > width && "scrolls sideways",
    ...shown(`:is(button, .button, select):not(${small})`).map(
      (each) => Math.min(box(each).width, box(each).height) < 43.5 && `too small: ${name(each)}`),
    ...shown(".study :is(.board, .toolbar button, .actions button, .performer)").map(
      (each) => outside(box(each)) && `out of view: ${name(each)}`),
    ...shown(".table :is(.board, .controls button, .plate, .card), dialog").map(
      (each) => outside(box(each)) && `out of view: ${name(each)}`),
  ].filter(Boolean);
}"""


def serious_violations(page):
    if not page.page.evaluate("'axe' in window"):
        script = (needs_node_module("axe-core") / "axe.min.js").read_text(encoding="utf-8")
        page.page.evaluate(f"() => {{ {script}\n}}")
    found = page.page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = (each for each in found if each["impact"] in ("serious", "critical"))
    return [f"{each['id']}: {node['html'][:120]}" for each in serious for node in each["nodes"]]


def layout_faults(page, size):
    page.page.set_viewport_size({"width": size[0], "height": size[1]})
    page.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    return [f"{size} {fault}" for fault in page.page.evaluate(LAYOUT_FAULTS, size)]


def text_faults(page):
    return page.page.evaluate(TEXT_FAULTS)
