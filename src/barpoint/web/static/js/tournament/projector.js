// The view for a room: no controls, the largest type that fits, and what does not fit shown a screen at a time.

import { byId } from "../lib/dom.js";
import { medium, mediumChanged, PROJECTOR_HASH } from "./medium.js";

const PAGE_MS = 8000;
const TURNED_SCREENS = 2.7;
/** The range of type sizes, in letters across the screen. */
const LETTERS = { fewest: 48, most: 96 };

const root = document.documentElement;
const projecting = () => medium() === "projector";

/** @param {number} screens how many the page may take */
const fits = (screens) =>
  root.scrollHeight <= screens * innerHeight &&
  [...document.querySelectorAll(".bracket")].every((part) => part.clientHeight <= 0.9 * innerHeight) &&
  [...document.querySelectorAll(".bracket, .ranking")].every((each) => each.scrollWidth <= each.clientWidth + 1);

/** Set the largest type that fits so many screens, or else the smallest. Return whether it fits. @param {number} screens */
function fitType(screens) {
  for (let letters = LETTERS.fewest; letters <= LETTERS.most; letters *= 1.08) {
    root.style.fontSize = `${Math.max(12, innerWidth / letters)}px`;
    if (fits(screens)) return true;
  }
  return false;
}

export function fitProjector() {
  root.classList.toggle("projector", projecting());
  root.style.fontSize = "";
  if (!projecting()) return;
  const scrolled = scrollY;
  // Once pages must turn anyway, the smallest type gains nothing.
  if (!fitType(1)) fitType(TURNED_SCREENS);
  scrollTo(0, scrolled);
}

/** Return where the next screen starts: at the first part of a bracket that is cut off, or else a little overlapped. */
function nextTop() {
  const cutOff = [...document.querySelectorAll(".bracket")].find(
    (part) => part.getBoundingClientRect().bottom > innerHeight + 1,
  );
  const start = cutOff?.matches(":first-child") ? cutOff.closest("section") : cutOff;
  const top = start?.getBoundingClientRect().top ?? 0;
  return scrollY + (top > 1 && top <= innerHeight ? top : 0.85 * innerHeight);
}

function turnPage() {
  if (!projecting()) return;
  const atEnd = scrollY + innerHeight >= root.scrollHeight - 2;
  scrollTo({ top: atEnd ? 0 : nextTop(), behavior: "smooth" });
}

function leave() {
  if (!projecting()) return;
  history.replaceState(null, "", location.pathname);
  if (document.fullscreenElement) document.exitFullscreen();
  mediumChanged();
}

byId("project").addEventListener("click", () => {
  location.hash = PROJECTOR_HASH;
  // An iPhone has no full screen, and the view does without.
  root.requestFullscreen?.().catch(() => {});
});
byId("leave-projector").addEventListener("click", leave);
addEventListener("keydown", ({ key }) => key === "Escape" && leave());
addEventListener("resize", fitProjector);
setInterval(turnPage, PAGE_MS);
