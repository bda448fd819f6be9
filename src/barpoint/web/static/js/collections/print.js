// A collection on paper: the diagrams with their questions, and the answers on pages of their own.

import { pips, SEATS, sidesOf } from "../board/sides.js";
import { Refusal } from "../lib/api.js";
import { button, byId, fill, h } from "../lib/dom.js";
import { figure, isolated, tr } from "../lib/messages.js";
import { dotted, sentences, signed } from "../lib/words.js";
import { analysisView, cubeAdvice } from "../widgets/analysis/verdicts.js";
import { choose, openDialog } from "../widgets/ui/dialog.js";
import { opinionOf, written } from "./card.js";
import { decisionText, scoreText } from "./words.js";

/** @typedef {Api["SharedPosition"] & {note?: string}} Held */

const PLAYS_PRINTED = 3;
const RETRY_MS = 5000;
/** The diagrams are in these colours, whatever the player has chosen. */
const PRINTED_SIDES = { white: tr("White"), orange: tr("Orange") };

/** @param {Held} held @param {number} index */
const heading = ({ title }, index) => h("h3", {}, `${figure(index + 1)}. `, h("bdi", {}, title));

/** @param {Held} held @param {number} index */
function problem(held, index) {
  const { position, question } = held;
  const [white, orange] = SEATS.map((seat) => pips(sidesOf(position.board)[seat]));
  const counts = tr("pips: White {white}, Orange {orange}", { white, orange });
  return h(
    "li",
    {},
    heading(held, index),
    h("img", { src: `/api/position.svg?paper=true&id=${encodeURIComponent(position.position_id)}`, alt: "" }),
    h("p", {}, h("b", {}, decisionText(position, PRINTED_SIDES))),
    h("p", {}, dotted(scoreText(position, PRINTED_SIDES), counts)),
    written(question),
  );
}

/** @param {Analysis | string} opinion */
function verdict(opinion) {
  if (typeof opinion === "string") return h("p", {}, opinion);
  const { plays, cube } = opinion;
  if (cube) {
    const equities = { none: signed(cube.no_double, 3), take: signed(cube.double_take, 3) };
    const figures = tr("The doubler's equity is {none} with no double, and {take} after a take.", equities);
    return h("p", {}, sentences(cubeAdvice(cube), figures));
  }
  if (!plays.length) return analysisView(opinion, () => {});
  const [best, ...others] = plays.slice(0, PLAYS_PRINTED);
  const rest = others.map(({ notation, loss }) => `${isolated(notation)} (${signed(-loss, 3)})`);
  return h("p", {}, h("b", {}, isolated(best.notation)), " ", rest.length > 0 && h("small", {}, dotted(...rest)));
}

/**
 * Ask the engine, and wait if a long collection has used up this minute's requests.
 * @param {string} xgid
 * @param {HTMLDialogElement} dialog
 */
async function patientOpinion(xgid, dialog) {
  while (dialog.open) {
    try {
      return await opinionOf(xgid);
    } catch (refusal) {
      if (!(refusal instanceof Refusal && refusal.code === "too_fast")) throw refusal;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
  return "";
}

/** Return the list of answers, or null on Cancel. @param {Held[]} positions @param {boolean} withNotes */
async function answers(positions, withNotes) {
  const bar = h("progress", { max: positions.length, value: 0, "aria-label": tr("Working out the answers") });
  const dialog = openDialog(
    tr("Working out the answers"),
    bar,
    button(tr("Cancel"), () => dialog.close()),
  );
  const list = h("ol", { class: "answers" });
  try {
    for (const [index, held] of positions.entries()) {
      const opinion = await patientOpinion(held.position.position_id, dialog);
      if (!dialog.open) return null;
      const words = [written(held.explanation), withNotes && written(held.note)];
      list.append(h("li", {}, heading(held, index), verdict(opinion), words));
      bar.value = index + 1;
    }
    return list;
  } finally {
    dialog.close();
  }
}

/** @param {string} name @param {Held[]} positions */
const drawSheet = (name, positions) =>
  fill(byId("sheet"), h("h2", { dir: "auto" }, name), h("ol", { class: "problems" }, positions.map(problem)));

/** Ask what to print, and print it. @param {string} name @param {Held[]} positions */
export async function printSheet(name, positions) {
  const apart = tr("The answers start on a new page.");
  const choices = [
    { label: tr("Diagrams only"), value: "diagrams" },
    { label: tr("Diagrams and answers"), detail: apart, value: "answers" },
  ];
  if (positions.some(({ note }) => note))
    choices.push({ label: tr("Diagrams, answers and my notes"), detail: apart, value: "notes" });
  const wanted = await choose(tr("Print"), null, choices);
  if (!wanted) return;
  const sheet = drawSheet(name, positions);
  if (wanted !== "diagrams") {
    const list = await answers(positions, wanted === "notes");
    if (!list) return;
    sheet.append(h("section", {}, h("h2", {}, tr("Answers: {name}", { name })), list));
  }
  await Promise.allSettled([...sheet.querySelectorAll("img")].map((diagram) => diagram.decode()));
  // Left there, the sheet would be what the browser's own Print gives after the collection has changed.
  addEventListener("afterprint", () => addEventListener("pointerdown", () => fill(sheet), { once: true }), {
    once: true,
  });
  print();
}
