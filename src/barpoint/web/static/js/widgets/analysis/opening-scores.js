// The scores of the opening deck. Each is named from the side of the player on roll.

import { tr } from "../../lib/messages.js";

export const OPENING_SCORES = {
  money: { name: tr("Money play"), about: tr("With the cube, and without the Jacoby rule."), opposite: "money" },
  match_start: { name: tr("Start of a match"), about: tr("The first game of a match to 7."), opposite: "match_start" },
  double_match_point: {
    name: tr("Double match point"),
    about: tr("You both need 1 point, so gammons do not count."),
    opposite: "double_match_point",
  },
  gammon_go: {
    name: tr("Gammon-go"),
    about: tr("In the Crawford game you need 2 points, so your gammon wins the match."),
    opposite: "gammon_save",
  },
  gammon_save: {
    name: tr("Gammon-save"),
    about: tr("In the Crawford game your opponent needs 2 points, so their gammon wins the match."),
    opposite: "gammon_go",
  },
};
