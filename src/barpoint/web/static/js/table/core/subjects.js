// Telling whether two frames are about the same thing, which `seq` cannot: a give-up that is denied changes that.

/** The same throughout a turn. @param {Table} table */
export const turnKey = ({ board, dice, offer, match }) =>
  JSON.stringify([board, dice ?? offer?.dice ?? null, match?.game]);

/** What giving up is about: this game, at this cube, with no other question pending. @param {Table} table */
export const concessionKey = ({ status, match, cube, awaiting }) =>
  JSON.stringify([status, match?.game, cube, ["take_or_pass", "accept_or_deny"].includes(awaiting?.action ?? "")]);
