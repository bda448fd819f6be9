// The line that says what is happening, where a table's notes appear too. Its height is fixed, so that nothing moves.
// A long text gets smaller type, and a note that is still too long is shown a part at a time.

import { byId, h } from "../../lib/dom.js";
import { overflows, shrinkToFit, whenResized } from "../../lib/fit.js";
import { showNote } from "../../lib/tell.js";

const SMALLEST_NOTE_PX = 12;
const PART_MS = 3000;
const [status, note] = [byId("status"), byId("note")];
const words = status.appendChild(h("span"));
let turning = 0;

const fitStatus = () => shrinkToFit(status);

/** Scroll the note on by as many whole lines as are in view, and from its end back to its start. */
function showNextPart() {
  const line = Number.parseFloat(getComputedStyle(note).lineHeight);
  const atEnd = note.scrollTop + note.clientHeight >= note.scrollHeight - 1;
  note.scrollTop = atEnd ? 0 : note.scrollTop + line * Math.max(1, Math.floor(note.clientHeight / line));
}

function fitNote() {
  clearInterval(turning);
  if (!note.matches(".shown")) return;
  shrinkToFit(note, SMALLEST_NOTE_PX);
  note.scrollTop = 0;
  if (note.toggleAttribute("data-in-parts", overflows(note))) turning = setInterval(showNextPart, PART_MS);
}

/** @param {string} text @param {boolean} mine whether I am the one who must act */
export function showStatus(text, mine) {
  if (status.textContent === text && status.classList.contains("mine") === mine) return;
  status.classList.toggle("mine", mine);
  words.textContent = text;
  fitStatus();
}

whenResized([status, words], fitStatus);
whenResized([note], fitNote);
new MutationObserver(fitNote).observe(note, { childList: true, attributeFilter: ["class"] });
note.addEventListener("click", () => showNote(false));
fitNote();
