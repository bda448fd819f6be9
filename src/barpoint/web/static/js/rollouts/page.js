// My rollouts, the newest first.

import { other } from "../board/sides.js";
import { boot, get, request } from "../lib/api.js";
import { button, byId, formById, h } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { commaList, dateOf } from "../lib/words.js";
import { rolloutView } from "../widgets/analysis/rollout.js";
import { rulesText } from "../widgets/analysis/verdicts.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { explaining, onSubmit } from "../widgets/ui/forms.js";

const [list, more] = [byId("rollouts"), byId("rollouts-more")];
let query = "";

function sayIfEmpty() {
  byId("rollouts-empty").hidden = list.children.length > 0 || !more.hidden;
}

/** @param {Api["RolloutView"]} rollout */
function scoreText({ rules, score, crawford, turn }) {
  const standing = tr("on roll {mine}, opponent {theirs}", { mine: score[turn], theirs: score[other(turn)] });
  return commaList([rulesText(rules), rules.length && standing, crawford && tr("Crawford")]);
}

/** @param {Api["RolloutView"]} rollout */
function entry(rollout) {
  const id = encodeURIComponent(rollout.xgid);
  const forget = async () => {
    if (!(await confirmed(tr("Delete this rollout?"), tr("Its figures will be gone for good."), tr("Delete")))) return;
    await request("DELETE", `/rollouts/${rollout.id}?forget=true`);
    item.remove();
    sayIfEmpty();
  };
  const diagram = h("img", { src: `/api/position.svg?id=${id}`, alt: tr("Open this position"), loading: "lazy" });
  const remove = button(tr("Delete"), () => attempt(forget), { class: "quiet" });
  const item = h(
    "li",
    { class: "panel" },
    h("a", { href: `/position?id=${id}` }, diagram),
    h(
      "div",
      {},
      h("header", {}, h("h2", {}, dateOf(rollout.at)), remove),
      h("p", { class: "muted" }, scoreText(rollout)),
      rolloutView(rollout),
    ),
  );
  return item;
}

async function load() {
  /** @type {Api["RolloutList"]} */
  const { rollouts, next } = boot.me ? await get(`/rollouts${query}`) : { rollouts: [], next: null };
  list.append(...rollouts.map(entry));
  query = `?before=${next}`;
  more.hidden = !next;
  sayIfEmpty();
}

explaining(onSubmit(formById("rollouts-form"), load), load);
