// Analysis on the free board: position IDs, dice, cube and score by hand, and the engine's opinion.

import { SEATS } from "../board/sides.js";
import { boot, ensureMe, post } from "../lib/api.js";
import { byId, fill, formById, h, inputById, set, swatch } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt, copyFrom, note } from "../lib/tell.js";
import { SIDE_NAMES } from "../lib/words.js";
import { addDrill } from "../widgets/analysis/add-drill.js";
import { analyse, withRoll } from "../widgets/analysis/analyse.js";
import { playFromHere, rollOut } from "../widgets/analysis/deeper.js";
import { copyPositionLink } from "../widgets/analysis/position-link.js";
import { analysisView } from "../widgets/analysis/verdicts.js";
import { onClick } from "../widgets/site/controls.js";
import { explaining, onSubmit, valuesOf, wholeNumber } from "../widgets/ui/forms.js";

/** @param {Record<string, unknown>} body */
const command = (body) => post(`/tables/${boot.table}/commands`, body);

/** @param {Record<string, string>} values @param {string} changed the field's name */
const adjustment = (values, changed) => ({
  type: "adjust",
  turn: values.turn,
  faces: [values.first, values.second].map((face) => Number(face) || null),
  cube: Number(values.cube),
  owner: values.owner || null,
  length: Number(values.length),
  score: [values.score, values.score_orange].map((score) => wholeNumber(score, "score")),
  // Sent only when changed, so that the server can switch it off for a score or length that rules it out.
  ...(changed === "crawford" ? { crawford: "crawford" in values } : {}),
  // Sent only when changed, so that a new length can lift the limit.
  ...(changed === "max_cube" ? { max_cube: Number(values.max_cube) } : {}),
  jacoby: "jacoby" in values,
  beavers: "beavers" in values,
});

/** Show only the parts of the panel that the table's game can have. @param {Table} table */
function offerFor({ game, cube }) {
  /** @type {Record<string, boolean>} */
  const has = {
    xgid: game.features.includes("xgid"),
    text: !game.features.includes("xgid"),
    cube: Boolean(cube),
  };
  for (const part of byId("analysis-panel").querySelectorAll("[data-needs]"))
    set(part, { hidden: !has[part.getAttribute("data-needs") ?? ""] });
  inputById("load-id").placeholder = has.xgid ? tr("Paste an XGID or a board") : tr("Paste a position or its ID");
}

/** Show the engine's answer and scroll to it, since on a phone it is below the fold. @param {Node[]} content */
function answer(...content) {
  fill(byId("opinion"), content).scrollIntoView({ block: "nearest" });
}

/** @param {Free} free @param {string} question */
const heading = ({ turn, faces }, question, name = SIDE_NAMES[turn]) =>
  question === "play" ? tr("{name} to play {dice}:", { name, dice: faces.join("-") }) : tr("{name} on roll:", { name });

export class AnalysisPanel {
  /** The play that is drawn on the board. @type {{mover: Seat, steps: Step[]} | null} */
  shown = null;
  /** @type {Free | null} */
  #free = null;
  #form = formById("situation-form");
  #heading = h("p");
  #drawHeading = () => {};
  #seq = -1;
  /** @type {Seat | undefined} */
  #you;
  /** The ID of the question whose answer is on show. @type {string | null} */
  #answered = null;
  /** The queue of the form's changes, which are sent in order. A question to the engine waits for it. */
  #adjusting = Promise.resolve();
  #unsent = 0;
  /** @type {EventTarget | null} */
  #beingTyped = null;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    onSubmit(formById("load-form"), async ({ id }) => {
      await command({ type: "load", id });
      inputById("load-id").value = "";
    });
    for (const name of ["xgid", "gnubg-id", "position-text"]) {
      onClick(`copy-${name}`, async () =>
        note((await copyFrom(inputById(name))) ? tr("Copied.") : tr("It is selected: copy it from there.")),
      );
    }
    onClick("add-drill", () => this.#adjusting.then(() => this.#free && addDrill(this.#free.position_id)));
    onClick("copy-link", () => this.#free && copyPositionLink(this.#free.position_id));
    /** @param {(xgid: string) => unknown} use */
    const withPosition = (use) => () =>
      attempt(() => this.#adjusting.then(() => this.#free && use(this.#free.position_id)));
    onClick(
      "roll-out",
      withPosition((xgid) => rollOut(this.#answered ?? xgid)),
    );
    onClick(
      "analyse",
      withPosition((xgid) => analyse(xgid, this.#you)),
    );
    onClick("play-from", withPosition(playFromHere));
    this.#form.addEventListener("input", ({ target }) => {
      this.#beingTyped = target;
    });
    this.#form.addEventListener("change", ({ target }) => {
      const [values, input] = [valuesOf(this.#form), /** @type {HTMLInputElement} */ (target)];
      this.#beingTyped = null;
      this.#unsent += 1;
      const adjust = async () => {
        this.#unsent -= 1;
        this.update(await command(adjustment(values, input.name)));
      };
      this.#adjusting = this.#adjusting.then(() => explaining(this.#form, adjust));
    });
    onSubmit(formById("ask-form"), (_, question) => this.#ask(question));
    document.addEventListener("tab", changed);
    document.addEventListener("prefs", () => this.#drawHeading());
  }

  /**
   * How the board is numbered: for the side on roll while this panel is open, to match its advice.
   * @returns {Seat | "homes"}
   */
  get numbers() {
    return this.#free && !this.#form.closest("[hidden]") ? this.#free.turn : "homes";
  }

  /**
   * Show a table's position in the panel. An older table is ignored, since a reply and a frame can come in either
   * order.
   * @param {Table} table
   */
  update(table) {
    const { seq, cube, free } = table;
    const key = (/** @type {Free | null} */ state) => String([state?.position_id, state?.faces]);
    if (!free || seq < this.#seq) return;
    this.#seq = seq;
    this.#you = SEATS.find((seat) => boot.me && table.seats[seat]?.id === boot.me.id);
    if (key(free) === key(this.#free)) return;
    this.#free = free;
    this.shown = this.#answered = null;
    fill(byId("opinion"));
    offerFor(table);
    inputById("xgid").value = free.xgid ?? "";
    inputById("gnubg-id").value = free.gnubg_id ?? "";
    inputById("position-text").value = free.position_id;
    if (this.#unsent) return; // the form is ahead of the table
    const { turn, faces, length, score, crawford, jacoby, beavers, max_cube } = free;
    const values = {
      turn,
      first: faces[0],
      second: faces[1],
      cube: cube?.value ?? 1,
      owner: cube?.owner,
      max_cube,
      length,
      score: score.white,
      score_orange: score.orange,
    };
    for (const [name, value] of Object.entries({ ...values, crawford, jacoby, beavers })) {
      const input = /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
      if (name === "jacoby" || name === "beavers") input.disabled = length > 0 || max_cube === 1;
      if (typeof value === "boolean") input.checked = value && !input.disabled;
      else if (input !== this.#beingTyped || input !== document.activeElement) input.value = String(value ?? "");
    }
  }

  /** @param {string} question "play" or "cube" */
  async #ask(question) {
    await this.#adjusting;
    const free = this.#free;
    if (!free) return;
    if (question === "play" && free.faces.includes(null))
      return answer(h("p", {}, tr("Throw or set both dice first.")));
    // The ID may hold a pending double, which this board does not show.
    const id = withRoll(free.position_id, question === "play" ? free.faces.join("") : "");
    answer(h("p", { class: "muted" }, tr("Thinking…")));
    await ensureMe();
    /** @type {Analysis} */
    const analysis = await post("/analysis", { id }).finally(() => fill(byId("opinion")));
    if (free !== this.#free) return;
    this.#answered = id;
    this.#drawHeading = () => fill(this.#heading, swatch(free.turn), heading(free, question));
    this.#drawHeading();
    /** @param {RatedPlay | undefined} play */
    const pick = (play) => {
      this.shown = play ? { mover: free.turn, steps: play.steps } : null;
      this.changed();
    };
    answer(this.#heading, analysisView(analysis, pick));
    pick(analysis.plays[0]);
  }
}
