// Analysis on the free board: position IDs, dice, cube and score by hand, and the engine's opinion.

import { boot, ensureMe, post } from "../lib/api.js";
import { byId, fill, formById, h, inputById } from "../lib/dom.js";
import { onSubmit, wholeNumber } from "../lib/forms.js";
import { copyFrom, note } from "../lib/tell.js";
import { analysisView } from "../review/verdicts.js";
import { onClick } from "../table/controls.js";

/** @param {Record<string, unknown>} body */
const command = (body) => post(`/tables/${boot.table}/commands`, body);

export class AnalysisPanel {
  /** The play that is drawn on the board. @type {{mover: Seat, steps: Step[]} | null} */
  shown = null;
  /** @type {Free | null} */
  #free = null;
  #form = formById("situation-form");

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    onSubmit(formById("load-form"), async ({ id }) => {
      await command({ type: "load", id });
      inputById("load-id").value = "";
    });
    for (const name of ["xgid", "gnubg-id"]) {
      onClick(`copy-${name}`, async () =>
        note((await copyFrom(inputById(name))) ? "Copied." : "It is selected: copy it from there."),
      );
    }
    onSubmit(this.#form, (values) =>
      command({
        type: "adjust",
        turn: values.turn,
        faces: [values.first, values.second].map((face) => Number(face) || null),
        cube: Number(values.cube),
        owner: values.owner || null,
        length: Number(values.length),
        score: [values.score, values.score_orange].map((score) => wholeNumber(score, "score", "A score")),
        crawford: "crawford" in values,
        jacoby: "jacoby" in values,
        beavers: "beavers" in values,
      }),
    );
    this.#form.addEventListener("change", () => this.#form.requestSubmit());
    onSubmit(formById("ask-form"), (_, question) => this.#ask(question));
  }

  /** @param {Table} table @param {Free} free */
  update({ cube }, free) {
    const key = (/** @type {Free | null} */ state) => String([state?.xgid, state?.faces]);
    if (key(free) === key(this.#free)) return;
    this.#free = free;
    this.shown = null;
    fill(byId("opinion"));
    inputById("xgid").value = free.xgid;
    inputById("gnubg-id").value = free.gnubg_id;
    const { turn, faces, length, score, crawford, jacoby, beavers } = free;
    const values = {
      turn,
      first: faces[0],
      second: faces[1],
      cube: cube?.value,
      owner: cube?.owner,
      length,
      score: score.white,
      score_orange: score.orange,
    };
    for (const [name, value] of Object.entries({ ...values, crawford, jacoby, beavers })) {
      const input = /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
      if (typeof value === "boolean") input.checked = value;
      else input.value = String(value ?? "");
    }
  }

  /** @param {string} question "play" or "cube" */
  async #ask(question) {
    const free = this.#free;
    if (!free) return;
    const opinion = byId("opinion");
    if (question === "play" && free.faces.includes(null))
      return void fill(opinion, h("p", {}, "Throw or set both dice first."));
    const fields = free.xgid.split(":");
    if (question === "cube") fields[4] = "00";
    fill(opinion, h("p", { class: "muted" }, "Thinking…"));
    await ensureMe();
    /** @type {Analysis} */
    const analysis = await post("/analysis", { id: fields.join(":") }).finally(() => fill(opinion));
    if (free !== this.#free) return;
    /** @param {RatedPlay | undefined} play */
    const pick = (play) => {
      this.shown = play ? { mover: free.turn, steps: play.steps } : null;
      this.changed();
    };
    fill(opinion, analysisView(analysis, pick));
    pick(analysis.plays[0]);
  }
}
