// Drawing all of a recording but its board: the score, the plays on offer, the buttons and the game's lines.

import { SEATS } from "../board/sides.js";
import { byId, h, inputById, named, redraw, set, swatch } from "../lib/dom.js";
import { isolated, tr } from "../lib/messages.js";
import { dotted, scoreline } from "../lib/words.js";
import { gameText, lengthText, lineText, promptText } from "./words.js";

/** @typedef {import("./editor.js").Editor} Editor */

/** The keys for the second play and those after it. They are digits that no die has, so a number pad does it all. */
export const PLAY_KEYS = ["7", "8", "9", "0"];

export const entryButtons = [...byId("table").querySelectorAll("button")].filter(({ dataset }) => dataset.entry);

/** @param {Editor} editor */
export function drawDesk(editor) {
  const { view, line, offer, hand, inserting } = editor;
  const possible = /** @type {string[]} */ (editor.possible);
  drawScore(view);
  const status = set(byId("status"), { class: line?.misfit || editor.offline ? "misfit" : null });
  redraw(status, promptText(editor), () => promptText(editor));
  drawPlays(editor);
  const mayStand = line?.misfit?.kind === "illegal";
  for (const button of entryButtons) button.hidden = mayStand || !possible.includes(button.dataset.entry ?? "");
  byId("stand").hidden = !mayStand;
  set(byId("accept"), { class: offer ? "primary" : null });
  set(byId("resign"), { disabled: !possible.includes("resign") });
  set(byId("illegal"), {
    disabled: !offer && !view.lines[editor.at - 1]?.entry.dice,
    "aria-pressed": Boolean(hand?.stands),
  });
  set(byId("insert"), { disabled: editor.at === view.lines.length, "aria-pressed": inserting });
  set(byId("remove"), { disabled: !line });
  set(byId("table"), { "aria-busy": editor.busy });
  drawLines(editor);
}

/** @param {Api["Recording"]} view */
function drawScore({ terms, games, game }) {
  const { score, crawford, winner, points } = games[game];
  const [white, orange] = SEATS.map((seat) => score[seat] + (seat === winner ? (points ?? 0) : 0));
  redraw(byId("score"), [terms, white, orange, crawford], () => [
    swatch("white"),
    named(terms.players.white),
    h("b", {}, scoreline(white, orange)),
    named(terms.players.orange),
    swatch("orange"),
    h("span", {}, dotted(lengthText(terms), crawford && !winner && tr("Crawford"))),
  ]);
}

/** Scroll a list just enough to show one of its items. The page itself must not move. @param {Element} list @param {Element | null} item */
function reveal(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}

/** @param {Editor} editor */
function drawPlays(editor) {
  const { view, at, offer, picked, hand } = editor;
  const box = byId("plays");
  const [plays, last, current] = [offer?.plays ?? [], view.lines[at - 1], hand ? -1 : picked];
  const changed = redraw(box, [plays, current, !offer && last], () => {
    if (offer && !plays.length) return h("p", {}, tr("This roll cannot be played."));
    if (!offer)
      return [
        last && h("p", {}, swatch(last.seat), " ", lineText(last)),
        h("p", { class: "for-keys" }, tr("Type the two dice, then Enter. Press ? for all the keys.")),
      ];
    return plays.map(({ notation }, index) => {
      const onclick = () => editor.enqueue(() => editor.offer === offer && editor.accept(index));
      const key = index === picked ? "↵" : PLAY_KEYS[index - 1];
      const attributes = { type: "button", onclick, "aria-current": index === current ? "true" : null };
      return h("button", attributes, h("kbd", { "aria-hidden": true }, key), isolated(notation));
    });
  });
  if (changed) reveal(box, box.querySelector("[aria-current]"));
}

/** @param {Editor} editor */
function drawLines(editor) {
  const { view, at } = editor;
  redraw(byId("game"), view.games, () =>
    view.games.map((game, value) => h("option", { value }, gameText(game, value))),
  );
  inputById("game").value = String(view.game);
  const list = byId("lines");
  const changed = redraw(list, [view.seq, view.game, at], () =>
    view.lines.map((line, index) =>
      h(
        "button",
        {
          type: "button",
          class: `quiet ${line.seat}${line.misfit ? " misfit" : ""}`,
          title: line.misfit?.detail,
          "aria-current": index === at ? "true" : null,
          onclick: () => editor.enqueue(() => editor.goTo(index)),
        },
        h("small", {}, index + 1),
        line.misfit && h("b", { role: "img", "aria-label": tr("Does not fit") }, "!"),
        lineText(line),
      ),
    ),
  );
  if (changed) reveal(list, list.children[at] ?? list.lastElementChild);
}
