// The dialogs for colours and preferences. Both apply at once, and leave the board in view.

import { coloursFrom, PRESETS, warningsFor } from "../../board/colours.js";
import { fill, h, set } from "../../lib/dom.js";
import { tr, trc } from "../../lib/messages.js";
import { prefs, setPrefs } from "../../lib/prefs.js";
import { SIDE_NAMES } from "../../lib/words.js";
import { openDialog } from "../ui/dialog.js";
import { checkbox, select } from "../ui/forms.js";

/** @typedef {import("../../board/colours.js").Colours} Colours */

/** @returns {Record<keyof Colours, string>} */
const partNames = () => ({
  white: tr("{name}'s checkers", { name: SIDE_NAMES.white }),
  orange: tr("{name}'s checkers", { name: SIDE_NAMES.orange }),
  cloth: tr("Cloth"),
  frame: tr("Frame"),
  odd: tr("Odd points"),
  even: tr("Even points"),
});

/** @type {Record<string, string>} */
const PRESET_NAMES = {
  club: trc("colours", "Club"),
  maple: trc("colours", "Maple"),
  midnight: trc("colours", "Midnight"),
  claret: trc("colours", "Claret"),
  seaside: trc("colours", "Seaside"),
  contrast: trc("colours", "Contrast"),
};

export function openColours() {
  const parts = /** @type {(keyof Colours)[]} */ (Object.keys(partNames()));
  const labels = parts.map(() => h("span"));
  const warnings = h("div", { class: "warnings", role: "status" });
  const inputs = parts.map((part) =>
    h("input", {
      type: "color",
      name: part,
      oninput: (event) => useColours({ ...coloursFrom(prefs.colours), [part]: event.target.value }),
    }),
  );
  const presets = Object.entries(PRESETS).map(([name, colours]) => {
    const sample = h("span", { class: "sample" }, h("i"), h("i"));
    for (const part of parts) sample.style.setProperty(`--${part}`, colours[part]);
    return h("button", { type: "button", onclick: () => useColours(colours) }, sample, PRESET_NAMES[name]);
  });

  function showCurrent() {
    const colours = coloursFrom(prefs.colours);
    inputs.forEach((input, index) => {
      input.value = colours[parts[index]];
      labels[index].textContent = partNames()[parts[index]];
    });
    Object.values(PRESETS).forEach((preset, index) => {
      set(presets[index], { "aria-pressed": parts.every((part) => preset[part] === colours[part]) });
    });
    fill(
      warnings,
      warningsFor(colours).map((text) => h("p", { class: "problem" }, text)),
    );
  }

  /** @param {Colours} colours */
  function useColours(colours) {
    setPrefs({ colours });
    showCurrent();
  }

  showCurrent();
  const pickers = inputs.map((input, index) => h("label", { class: "check" }, input, labels[index]));
  const content = [h("div", { class: "presets" }, presets), h("div", { class: "pickers" }, pickers), warnings];
  openDialog(tr("Change colours"), content).classList.add("aside");
}

export function openPreferences() {
  /** @param {"muted" | "oneClick" | "playForced" | "hidePips" | "arrows" | "mirrored" | "homeAtBottom" | "tutor"} name @param {string} label */
  const option = (name, label) =>
    checkbox(label, { checked: prefs[name], onchange: (event) => setPrefs({ [name]: event.target.checked }) });
  /** @type {[string, string][]} */
  const speeds = [
    ["slow", tr("Slow")],
    ["normal", tr("Normal")],
    ["fast", tr("Fast")],
    ["instant", tr("No animation")],
  ];
  /** @type {[string, string][]} */
  const waits = [
    ["auto", tr("Only in a single game")],
    ["always", trc("roll for me", "Never")],
    ["never", trc("roll for me", "Always")],
  ];
  const content = [
    option("muted", tr("Mute sounds")),
    option("oneClick", tr("One click moves a checker")),
    option("playForced", tr("Play a wholly forced move for me")),
    option("tutor", tr("Tutor: warn me of blunders against the computer")),
    option("hidePips", tr("Hide pip counts")),
    option("arrows", tr("Show arrows of direction")),
    option("homeAtBottom", tr("Keep my home at the bottom")),
    option("mirrored", tr("Mirror the board")),
    select(
      tr("Roll for me when I may double"),
      { onchange: (event) => setPrefs({ diceWait: event.target.value }) },
      waits,
      prefs.diceWait,
    ),
    select(
      tr("Animation speed"),
      { onchange: (event) => setPrefs({ speed: event.target.value }) },
      speeds,
      prefs.speed,
    ),
  ];
  openDialog(tr("Preferences"), content).classList.add("aside");
}
