// Both players at the head of the page: how well each played, and where each stands in the position on show.

import { pips, SEATS, sidesOf } from "../board/sides.js";
import { h, named, swatch } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { prefs } from "../lib/prefs.js";
import { dotted, pipsText } from "../lib/words.js";
import { grade, luckText, prText } from "../widgets/analysis/verdicts.js";

/**
 * Make the lines for a player's PR, grade and luck. An unknown PR keeps its place, so that nothing moves.
 * @param {PlayerReview} [player]
 * @param {boolean} [hinted]
 */
function performance(player, hinted) {
  const pr = player && player.checker_decisions + player.cube_decisions ? player.pr : null;
  return [
    h("p", { class: "pr" }, h("small", {}, tr("PR")), " ", h("b", {}, prText(pr))),
    player && h("p", { class: "grade" }, grade(pr, hinted)),
    player && h("small", { class: "luck" }, tr("Luck {luck}", { luck: luckText(player.luck) })),
  ];
}

/** @param {Replay} replay @param {ReplayGame} game @param {ApiBoard} board @param {BySeat<PlayerReview>} [reviewed] @param {boolean} [hinted] */
export function players(replay, game, board, reviewed, hinted) {
  const sides = sidesOf(board);
  return SEATS.map((seat) => {
    const counts = dotted(
      (replay.length || replay.games.length > 1) && tr("score {score}", { score: game.score[seat] }),
      !prefs.hidePips && pipsText(pips(sides[seat])),
    );
    return h(
      "section",
      { class: "performer" },
      h("h2", {}, swatch(seat), named(replay.players[seat])),
      performance(reviewed?.[seat], hinted && seat === "white"),
      h("small", { class: "counts" }, counts),
    );
  });
}
