// Applies the player's colours to the page, and names each side after its checkers.

import { applyColours, coloursFrom, sideNames } from "../../board/colours.js";
import { SEATS } from "../../board/sides.js";
import { prefs, withPrefs } from "../../lib/prefs.js";
import { colourWord, SIDE_NAMES } from "../../lib/words.js";

export const myColours = () => coloursFrom(prefs.colours);

/** @param {string} text @param {BySeat<string>} was @param {BySeat<string>} is */
const renamed = (text, was, is) =>
  text
    .split(was.white)
    .map((part) => part.split(was.orange).join(is.orange))
    .join(is.white);

/** Change the sides' names in text that is already written. @param {Element} element @param {BySeat<string>} was @param {BySeat<string>} is */
export function renameSides(element, was, is) {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = renamed(texts.currentNode.nodeValue ?? "", was, is);
}

withPrefs(() => {
  applyColours(document.documentElement, myColours());
  const was = { ...SIDE_NAMES };
  Object.assign(SIDE_NAMES, sideNames(myColours()));
  // The server cannot know a visitor's colours. It writes the usual names, and marks the elements that hold them.
  for (const element of document.querySelectorAll("[data-names-sides]")) renameSides(element, was, SIDE_NAMES);
  for (const seat of SEATS)
    for (const swatch of document.querySelectorAll(`.swatch.${seat}[aria-label]`)) swatch.ariaLabel = colourWord(seat);
});
