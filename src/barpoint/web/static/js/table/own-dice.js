// Entering the rolls of real dice, on one device. A roll cannot be taken back, so it is shown first and then confirmed.

import { dieIcon } from "../board/dice.js";
import { other, SEATS } from "../board/sides.js";
import { byId, redraw, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { announce, note } from "../lib/tell.js";
import { commaList, plainDigits } from "../lib/words.js";
import { dicePad, FACES } from "../widgets/ui/dice-pad.js";
import { board } from "./board.js";

/** @param {import("./client.js").TableClient} client */
export function wireOwnDice(client) {
  const button = byId("enter-dice");
  const pad = dicePad(add);
  /** @type {number[]} */
  let faces = [];
  /** Whether the table wants dice, even if the screen has yet to catch up. */
  const wanted = () => Boolean(client.state.truth.you && client.state.truth.table.awaiting?.action.endsWith("dice"));

  /** Add a die. A third begins the roll again. @param {number} face */
  function add(face) {
    faces = faces.length === 1 ? [...faces, face] : [face];
    announce(tr("Dice: {faces}.", { faces: commaList(faces.map(String)) }));
    draw();
  }

  function send() {
    if (!client.view.choices.includes("dice")) return;
    if (faces.length < 2) return note(tr("Choose both dice first."));
    const dice = /** @type {Dice} */ (faces);
    faces = [];
    client.dispatch({ type: "answer", answer: "dice", dice });
  }

  function draw() {
    const { choices, action, frame } = client.view;
    const [open, seat] = [choices.includes("dice"), frame.table.awaiting?.seat ?? "white"];
    if (!wanted()) faces = [];
    set(button, { hidden: !open }).classList.toggle("primary", faces.length === 2);
    const colours = action === "opening_dice" ? SEATS : [seat, seat];
    redraw(board.slots[other(seat)], open && "pad", () => open && pad);
    redraw(board.slots[seat], open && [faces, colours], () =>
      open ? colours.map((colour, index) => dieIcon({ face: faces[index] ?? null, colour })) : null,
    );
  }

  /** Take the keys of a roll before the table's own shortcuts do. @param {KeyboardEvent} event */
  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
    const within = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
    if (!wanted() || ctrlKey || metaKey || altKey || repeat || within("input, dialog, .menu")) return;
    const face = Number(plainDigits(key));
    if (FACES.includes(face)) {
      add(face);
      button.focus();
    } else if (key === "Enter" && !within("button, a, [data-control]")) send();
    else return;
    event.preventDefault();
  }

  button.addEventListener("click", send);
  addEventListener("keydown", onKey, true);
  new MutationObserver(draw).observe(byId("table"), { attributeFilter: ["data-action", "data-seq"] });
  draw();
}
