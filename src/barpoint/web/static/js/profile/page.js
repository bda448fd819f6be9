// A player's record.

import { boot, get, isDeleted, post } from "../lib/api.js";
import { button, byId, fill, h, named, playerLink, set } from "../lib/dom.js";
import { loginNews, reloadWithFlash } from "../lib/flash.js";
import { grouped, SEPARATOR, tr, translatedName, trc, trn } from "../lib/messages.js";
import { attempt } from "../lib/tell.js";
import { dateOf, decimal, dotted, gameName, KIND_NAMES, scoreline, shownName, signed } from "../lib/words.js";
import { grade, prText } from "../widgets/analysis/verdicts.js";
import { howIgnored, ignore } from "../widgets/people/people.js";
import { offerReport } from "../widgets/people/report.js";
import { outcome } from "../widgets/tables/outcome.js";
import { confirmed } from "../widgets/ui/dialog.js";
import { pagedTable, tableRow } from "../widgets/ui/paged.js";
import { datedChart } from "./dated-chart.js";
import { drawTournaments } from "./tournaments.js";

/** @typedef {Api["Profile"]} Profile */

const RIVALS_TO_RANK = 5;
const FIRST_RATING = 1500;
const GRAPHED = 200;
/** @type {Record<string, string>} */
const REASONS = {
  welcome: tr("Welcome"),
  top_up: tr("Daily top-up"),
  grant: tr("From the host"),
  wager: tr("Wager"),
  fee: tr("Entry fee"),
  prize: tr("Prize"),
};
/** @type {Record<string, string>} */
const ENDINGS = {
  pass: tr("passed"),
  give_up: tr("given up"),
  forfeit: tr("forfeit"),
  board: tr("at a real board"),
  ruling: tr("by a ruling"),
};
/** @type {Record<string, string>} */
const KINDS = { ...KIND_NAMES, match: tr("Matches") };
const mine = boot.player === boot.me?.id;

/** @param {string} id @param {number[][]} series @param {(latest: string) => string} label @param {number} digits */
function graph(id, series, label, digits) {
  if (!series.length) return;
  set(byId(id), { hidden: false }).append(datedChart(series, label, digits));
}

/** @template T @param {Record<string, T>} byPool */
const poolsIn = (byPool) => /** @type {[Api["PastGame"]["pool"], T][]} */ (Object.entries(byPool));

/** Return a rating's history to draw. A short one is the whole, and so starts where the rating did. @param {Profile} player @param {number[][]} ratings @param {number} first */
const ratingSeries = ({ joined }, ratings, first) =>
  ratings.length && ratings.length < GRAPHED ? [[Math.min(joined, ratings[0][0]), first], ...ratings] : ratings;

/** @param {string} latest */
const ratingLabel = (latest) => tr("Rating over time, lately {latest}", { latest });

/** @param {import("../lib/dom.js").Child[]} fact its name, then its value */
const factItem = ([name, ...value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));

/** Draw the rating, rank and chart of each pool but backgammon's. @param {Profile} player */
function drawPools(player) {
  const panels = poolsIn(player.pools).map(([pool, record]) => {
    const facts = [[tr("Rating"), Math.round(record.rating)], [tr("Experience"), record.experience], rankFact(record)];
    return h(
      "section",
      { class: "panel pool" },
      h("h2", {}, h("a", { href: `/leaderboard?pool=${pool}` }, gameName(pool))),
      h("dl", { class: "standing" }, facts.map(factItem)),
      datedChart(ratingSeries(player, record.ratings, FIRST_RATING), ratingLabel, 0),
    );
  });
  byId("pr-graph").after(...panels);
}

/** @param {Api["HeadToHead"]} record */
function drawAgainst({ wins, losses, pools = {} }) {
  if (!wins && !losses) return;
  const share = h("i");
  share.style.width = `${(100 * wins) / (wins + losses)}%`;
  fill(
    set(byId("against"), { hidden: false }),
    h("h2", {}, tr("Your record against this player")),
    h(
      "p",
      {},
      h("span", {}, trn("{count} win", "{count} wins", wins)),
      h("span", {}, trn("{count} loss", "{count} losses", losses)),
    ),
    h("div", { class: "share" }, share),
    h(
      "small",
      {},
      dotted(...poolsIn(pools).map(([pool, own]) => `${gameName(pool)} ${scoreline(own.wins, own.losses)}`)),
    ),
  );
}

/** Whether a block, which may be theirs, would refuse a challenge. */
let keptApart = false;

/** @param {Profile} player */
function drawActions(player) {
  const how = howIgnored(player.id);
  const labels = {
    mute: how === "mute" ? tr("Unmute") : tr("Mute"),
    block: how === "block" ? tr("Unblock") : tr("Block"),
  };
  /** @param {"mute" | "block"} kind */
  const toggle = (kind) =>
    button(labels[kind], () => attempt(() => ignore(player.id, how === kind ? null : kind)), { class: "quiet" });
  const challenge = h(
    "a",
    { class: "button primary", href: `/?challenge=${encodeURIComponent(translatedName(player.name))}` },
    tr("Challenge"),
  );
  const report = boot.me?.moderator
    ? h("a", { class: "button quiet", href: `/moderation#members-${player.id}` }, tr("Moderate"))
    : button(tr("Report"), () => offerReport(player), { class: "quiet" });
  const record = h("a", { class: "button", href: `/casual?opponent=${player.id}` }, tr("Record a match"));
  if (player.unclaimed) return fill(byId("actions"), boot.me?.moderator && report);
  // A block mutes as well, and a mute would take its place.
  if (!mine)
    fill(
      byId("actions"),
      how !== "block" && [!keptApart && challenge, !keptApart && player.member && record, toggle("mute")],
      toggle("block"),
      report,
    );
}

/** @param {Profile | Api["PoolRecord"]} player @returns {[string, number]} */
function rankFact({ member_rank, rank, rivals }) {
  if (member_rank) return [tr("Rank in the club"), member_rank];
  return rank ? [tr("Rank"), rank] : [tr("Opponents until ranked"), Math.max(0, RIVALS_TO_RANK - rivals)];
}

/** @param {Named} opponent */
const opponentLink = (opponent) => (isDeleted(opponent) ? named(opponent.name) : playerLink(opponent));

/** @param {Profile} player */
function drawFacts(player) {
  /** @type {[string, ...import("../lib/dom.js").Child[]][]} */
  const facts = player.bot
    ? []
    : [[poolsIn(player.pools).length ? gameName("backgammon") : tr("Rating"), Math.round(player.rating)]];
  const pr = player.average_pr?.pr;
  if (pr !== undefined) facts.push([tr("Average PR"), prText(pr), " ", h("span", { class: "chip good" }, grade(pr))]);
  if (!player.bot) facts.push([tr("Experience"), player.experience], rankFact(player));
  if (mine && boot.me) facts.push([tr("Tokens"), grouped(boot.me.owned)]);
  if (mine && boot.me?.held) facts.push([tr("Of those, in play"), grouped(boot.me.held)]);
  fill(byId("facts"), facts.map(factItem));
}

attempt(async () => {
  /** @type {[Profile, Api["HeadToHead"] | null]} */
  const [player, against] = await Promise.all([
    get(`/players/${boot.player}`),
    boot.me && !mine ? get(`/me/against/${boot.player}`) : null,
  ]);
  if (against) drawAgainst(against);
  // My own block is left out here, since this page can lift it.
  keptApart = Boolean(against?.blocked) && howIgnored(player.id) !== "block";
  drawTournaments(player);
  const { dice } = player;
  document.title = dotted(shownName(player.name), boot.club.name);
  fill(byId("name"), named(player.name));
  const date = dateOf(player.joined);
  byId("about").textContent = player.guest
    ? tr("A guest since {date}", { date })
    : tr("A member since {date}", { date });
  graph("rating-graph", ratingSeries(player, player.ratings, player.first_rating), ratingLabel, 0);
  drawPools(player);
  graph("pr-graph", player.prs, (latest) => tr("PR over time, lately {latest}", { latest }), 1);
  fill(
    byId("record"),
    Object.keys(player.wins).map((kind) => tableRow([KINDS[kind], player.wins[kind], player.losses[kind]])),
  );
  byId("kinds").hidden = ![player.wins, player.losses].flatMap(Object.values).some(Boolean);
  fill(
    byId("opponents"),
    player.opponents.map(({ opponent, wins, losses }) => tableRow([opponentLink(opponent), wins, losses])),
  );
  byId("head-to-head").hidden = !player.opponents.length;
  byId("thrown").hidden = !dice.rolls;
  const faces = dice.faces.map((count, index) =>
    tableRow([tr("{face}s", { face: index + 1 }), count, decimal(dice.rolls / 3, 1)]),
  );
  fill(byId("dice"), faces, tableRow([trc("a roll", "Doubles"), dice.doubles, decimal(dice.rolls / 6, 1)]));
  byId("rolls").textContent = trn(
    "{count} roll in finished games, without opening throws.",
    "{count} rolls in finished games, without opening throws.",
    dice.rolls,
  );
  for (const draw of [drawFacts, drawActions]) {
    draw(player);
    document.addEventListener("me", () => draw(player));
  }
});

document.addEventListener("identity", () => {
  if (mine !== (boot.player === boot.me?.id)) reloadWithFlash(loginNews());
});

/** @param {number | null} change @param {number} digits */
const changeText = (change, digits) =>
  change ? h("span", { class: change > 0 ? "gain" : "loss" }, signed(change, digits)) : "";

/** @param {number} casual */
async function undoCasual(casual) {
  const text = tr("It leaves both players' records, and its rating changes are taken back.");
  if (!(await confirmed(tr("Undo this casual match?"), text, tr("Undo the match")))) return;
  await post(`/moderation/casual-matches/${casual}/undo`);
  reloadWithFlash(tr("Casual match undone"));
}

pagedTable("games", `/players/${boot.player}/games`, (game) => {
  const pr = game.pr !== null && tr("PR {pr}", { pr: decimal(game.pr, 1) });
  const won = { class: game.won ? "won" : null };
  const href = game.table ? `/t/${game.table}/replay` : game.tournament && `/tournaments/${game.tournament.id}`;
  const how = game.tournament && game.how === "board" ? null : ENDINGS[game.how];
  const where = game.tournament && [SEPARATOR, h("bdi", { class: "occasion" }, game.tournament.name)];
  return [
    [
      href ? h("a", { href, ...won }, outcome(game)) : h("span", won, outcome(game)),
      h("small", {}, dotted(game.pool !== "backgammon" && gameName(game.pool), dateOf(game.at), how, pr), where),
      boot.me?.moderator &&
        game.casual &&
        button(tr("Undo"), () => attempt(() => undoCasual(game.casual)), { class: "quiet" }),
    ],
    opponentLink(game.opponent),
    changeText(game.tokens, 0),
    changeText(game.rating_change, 1),
  ];
});

if (mine) {
  pagedTable("entries", "/me/statement", ({ at, reason, amount, table }) => [
    dateOf(at),
    table ? h("a", { href: `/t/${table}` }, REASONS[reason]) : (REASONS[reason] ?? reason),
    signed(amount),
  ]);
}
