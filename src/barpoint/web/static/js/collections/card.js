// One position of a collection, with its answer hidden until it is asked for.

import { diceOf, other, pips, SEATS, sidesOf } from "../board/sides.js";
import { ensureMe, post, Refusal } from "../lib/api.js";
import { button, fill, h, set, swatch } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { pipsText } from "../lib/words.js";
import { awaitsTake } from "../widgets/analysis/analyse.js";
import { analysisView } from "../widgets/analysis/verdicts.js";
import { myBoard, UPRIGHT } from "../widgets/site/my-board.js";
import { decisionText, scoreText } from "./words.js";

/** The refusals after which the author's explanation is still worth showing. */
const WITHOUT_ENGINE = ["unanalysable", "engine_away"];

/** Return the engine's opinion of a position, or the sentence that says why it has none. @param {string} id */
export async function opinionOf(id) {
  await ensureMe();
  try {
    return /** @type {Analysis} */ (await post("/analysis", { id }));
  } catch (refusal) {
    if (refusal instanceof Refusal && WITHOUT_ENGINE.includes(refusal.code)) return refusal.message;
    throw refusal;
  }
}

/** @param {string | null | undefined} text */
export const written = (text) => (text ? h("p", { class: "written", dir: "auto" }, text) : null);

/**
 * @param {Api["SharedPosition"] & {note?: string}} held
 * @param {{title: string, explain: () => Promise<string | null>, tools: HTMLElement}} page `explain` fetches the
 *   author's explanation
 */
export function card({ position, question, note }, { title, explain, tools }) {
  const { board, cube, dice, turn, position_id: id } = position;
  const sides = sidesOf(board, position);
  const host = h("div", { class: "board-host" });
  const answer = h("div", { class: "answer stack", hidden: true });
  /** @type {ReturnType<typeof myBoard> | undefined} */
  let drawn;

  /** @param {RatedPlay} [play] */
  function draw(play) {
    drawn ??= myBoard(host, { numbers: turn, ...UPRIGHT });
    drawn.show({
      sides,
      mover: turn,
      dice: dice ? diceOf(turn, dice) : [],
      cube: cube && awaitsTake(id) ? { ...cube, value: 2 * cube.value, offeredTo: other(turn) } : cube,
      arrows: play ? [{ steps: play.steps, style: "best" }] : [],
    });
  }

  /** @param {boolean} shown @param {RatedPlay} [best] */
  function setShown(shown, best) {
    answer.hidden = !shown;
    fill(set(toggle, { "aria-expanded": shown }), shown ? tr("Hide the answer") : tr("Show the answer"));
    draw(best);
  }

  async function reveal() {
    const [opinion, explanation] = await Promise.all([opinionOf(id), explain()]);
    const judged = typeof opinion !== "string";
    fill(
      answer,
      written(explanation),
      note ? h("div", {}, h("small", {}, tr("My note")), written(note)) : null,
      judged ? analysisView(opinion, draw) : h("p", { class: "muted" }, opinion),
      h("a", { href: `/position?id=${encodeURIComponent(id)}` }, tr("Open this position")),
    );
    setShown(true, judged ? opinion.plays[0] : undefined);
    answer.scrollIntoView({ block: "nearest" });
  }

  const toggle = button(tr("Show the answer"), () => (answer.hidden ? attempt(reveal) : setShown(false)), {
    class: "primary",
    "aria-expanded": false,
  });
  // A long collection would be slow to open if every board were drawn at once.
  const watcher = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && !drawn && draw(), {
    rootMargin: "600px",
  });
  watcher.observe(host);
  const counts = SEATS.map((seat) => h("span", {}, swatch(seat), pipsText(pips(sides[seat]))));
  return h(
    "li",
    { class: "panel" },
    host,
    h(
      "div",
      { class: "stack" },
      title && h("h2", { dir: "auto" }, title),
      h(
        "div",
        {},
        h("p", {}, h("b", {}, decisionText(position))),
        h("p", { class: "muted standing" }, h("span", {}, scoreText(position)), counts),
      ),
      written(question),
      h("footer", {}, toggle, tools),
      answer,
    ),
  );
}
