// The insights page: totals and trends over a player's reviewed matches.

import { boot, get, request } from "../lib/api.js";
import { byId, fill, h, inputById, named, set } from "../lib/dom.js";
import { SEPARATOR, tr, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, decimal, dotted, gameName } from "../lib/words.js";
import { MISTAKE_KINDS, positionTypes } from "../widgets/analysis/mistake-names.js";
import { highestToFit } from "../widgets/ui/scale.js";
import { showPositions } from "./positions.js";

const player = Number(new URLSearchParams(location.search).get("player")) || boot.me?.id || 0;
const games = /** @type {HTMLSelectElement} */ (byId("variant"));

/** @param {{pr: number | null, margin: number | null}} figure */
const prOf = ({ pr, margin }) => [
  h("b", {}, pr === null ? "–" : decimal(pr, 1)),
  margin !== null && h("small", {}, ` ± ${decimal(margin, 1)}`),
];

/** @param {string} title @param {Record<string, string>} filter */
const leadingTo = (title, filter) => ({
  type: "button",
  onclick: () => showPositions(player, title, games.hidden ? filter : { ...filter, variant: games.value }),
});

/** @param {string} title @param {Api["Figure"]} figure @param {Record<string, string>} filter */
const total = (title, figure, filter) =>
  h("button", { class: "total", ...leadingTo(title, filter) }, h("small", {}, title), h("span", {}, prOf(figure)));

/**
 * Make a row for each figure, the costliest first.
 * @param {Record<string, Api["Figure"]>} figures
 * @param {Record<string, string>} names
 * @param {string} filter
 */
function rows(figures, names, filter) {
  return Object.entries(figures)
    .sort(([, one], [, other]) => other.loss - one.loss)
    .map(([key, figure]) => {
      const counts = dotted(
        trn("{count} mistake", "{count} mistakes", figure.mistakes),
        trn("{count} decision", "{count} decisions", figure.decisions),
      );
      const words = h("span", { class: "words" }, names[key], h("small", {}, counts));
      const attributes = { class: "quiet", ...leadingTo(names[key], { [filter]: key }) };
      return h("li", {}, h("button", attributes, words, h("span", {}, prOf(figure))));
    });
}

/** @param {Api["Period"][]} periods */
function chart(periods) {
  const most = highestToFit(periods.map(({ pr }) => pr));
  const fitted = periods.filter(({ pr }) => pr <= most);
  const top = Math.ceil(Math.max(1, ...fitted.map(({ pr, margin }) => pr + Math.min(pr, margin ?? 0))));
  /** @param {number} value */
  const height = (value) => `${Math.max(0, Math.min(100, (100 * value) / top))}%`;
  const columns = periods.map(({ since, until, pr, margin }) => {
    const dates = [...new Set([dateOf(since), dateOf(until)])].join(" – ");
    const title = dotted(dates, tr("PR {pr}", { pr: decimal(pr, 1) }));
    const [range, dot] = [h("i", { class: "range" }), h("i", { class: pr > top ? "dot above" : "dot" })];
    Object.assign(range.style, { bottom: height(pr - (margin ?? 0)), top: height(top - pr - (margin ?? 0)) });
    dot.style.bottom = height(pr);
    const filter = { since: String(since), until: String(until) };
    return h(
      "button",
      { class: "quiet", title, "aria-label": title, ...leadingTo(title, filter) },
      pr > top ? h("small", {}, decimal(pr, 0)) : range,
      dot,
    );
  });
  const ends = [periods[0].since, periods[periods.length - 1].until].map((at) => h("small", {}, dateOf(at)));
  const scale = [top, top / 2, 0].map((value) => h("small", {}, decimal(value, value % 1 ? 1 : 0)));
  return [h("div", { class: "scale" }, scale), h("div", { class: "plot" }, columns), h("div", { class: "ends" }, ends)];
}

/** @param {Api["Insights"]} insights */
function show({ name, shared, variant, variants, matches, overall, checker, cube, by_type, by_cube_error, periods }) {
  const offered = [...new Set([...variants, variant])];
  fill(
    games,
    offered.map((value) => h("option", { value, selected: value === variant }, gameName(value))),
  );
  games.hidden = offered.every((each) => each === "standard");
  byId("nothing").hidden = matches > 0;
  byId("figures").hidden = !matches;
  byId("sharing").hidden = player !== boot.me?.id || !(matches || shared);
  inputById("shared").checked = shared;
  set(byId("shared-link"), { href: `/insights?player=${player}`, hidden: !shared });
  fill(byId("whose"), named(name), SEPARATOR, trn("{count} match", "{count} matches", matches));
  fill(
    byId("totals"),
    total(tr("PR"), overall, {}),
    total(tr("Checker PR"), checker, { kind: "checker" }),
    (variant === "standard" || cube.decisions > 0) && total(tr("Cube PR"), cube, { kind: "cube" }),
  );
  fill(byId("periods"), periods.length > 1 && chart(periods));
  fill(byId("types"), rows(by_type, positionTypes(variant), "type"));
  fill(byId("cube-errors"), rows(by_cube_error, MISTAKE_KINDS, "kind"));
  byId("cube-section").hidden = !cube.decisions;
}

const load = () =>
  get(`/players/${player}/insights${games.value && `?variant=${games.value}`}`).then(show, (refusal) => {
    fill(byId("trouble"), refusal.message).hidden = false;
  });

games.addEventListener("change", load);
byId("shared").addEventListener("change", () =>
  attempt(() => request("PUT", "/me/insights", { shared: inputById("shared").checked }).finally(load)),
);

if (player) load();
else byId("nothing").hidden = false;
