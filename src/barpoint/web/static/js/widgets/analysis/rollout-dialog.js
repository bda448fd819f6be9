// Rolling a position out, from wherever it is analysed.

import { boot, ensureMe, get, post } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { tr } from "../../lib/messages.js";
import { openDialog } from "../ui/dialog.js";
import { onSubmit } from "../ui/forms.js";
import { isPending, rolloutView } from "./rollout.js";

const TRIALS = [36, 108, 324, 1296, 5184];
const USUAL_TRIALS = 324;

/**
 * Open the rollout dialog, with my latest rollout of the position if there is one.
 * @param {string} xgid
 * @param {Step[] | null} [steps] a play to roll out with the best
 */
export async function openRollout(xgid, steps) {
  /** @type {Api["RolloutList"] | null} */
  const kept = boot.me && (await get(`/rollouts?id=${encodeURIComponent(xgid)}`));
  if (document.querySelector("dialog.rollout")) return; // a double click
  const about = tr("The computer plays this position out many times. That takes minutes, and goes on if you leave.");
  const place = h("div", {}, h("p", { class: "muted" }, about));
  const options = TRIALS.map((count) => h("option", { value: count, selected: count === USUAL_TRIALS }, count));
  const form = h(
    "form",
    {},
    h(
      "div",
      { class: "joined" },
      h("label", { class: "field" }, h("span", {}, tr("Trials")), h("select", { name: "trials" }, options)),
      h("button", { class: "primary" }, tr("Start")),
    ),
  );
  /** @param {Api["RolloutView"]} rollout */
  const show = (rollout) =>
    fill(
      place,
      rolloutView(rollout, (latest) => {
        form.hidden = isPending(latest);
      }),
    );
  onSubmit(form, async ({ trials }) => {
    await ensureMe();
    show(await post("/rollouts", { id: xgid, steps, trials: Number(trials) }));
  });
  if (kept?.rollouts.length) show(kept.rollouts[0]);
  openDialog(tr("Rollout"), place, form, h("a", { href: "/rollouts" }, tr("All my rollouts"))).classList.add("rollout");
}
