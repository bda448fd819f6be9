// Lays a bracket's slots out in rows and columns, and splits one that is too large for a screen or a sheet of paper.

/** @typedef {Api["SlotView"]} Slot */
/** @typedef {Api["SpotView"]} Spot */
/**
 * A slot, with the slots whose winners come to it. `column` counts its bracket's rounds from 0.
 * @typedef {{slot: Slot, column: number, feeders: Tree[]}} Tree
 */
/**
 * Where a slot is drawn. `line` is the way that its winner's line goes, and `fed` whether a line arrives.
 * @typedef {{slot: Slot, row: number, rows: number, line: "up" | "down" | "straight" | null, fed: boolean}} Place
 */

/** @param {Spot} spot */
export const keyOf = ({ bracket, round, position }) => `${bracket} ${round} ${position}`;

/** @param {Spot} spot */
export const roundOf = ({ bracket, round }) => `${bracket} ${round}`;

/**
 * Join slots into a tree, by where each one's players come from.
 * @param {Slot[]} slots round by round
 * @param {(slot: Slot) => boolean} needless whether to leave out a slot to which no line leads
 * @returns {Tree | undefined}
 */
export function treeOf(slots, needless) {
  const rounds = [...new Set(slots.map(roundOf))];
  /** @type {Map<string, Tree>} */
  const trees = new Map();
  for (const slot of slots) {
    const { white, orange } = slot.sources;
    const from = [white, orange].flatMap(({ kind, of }) => (of && kind !== "loser" && trees.get(keyOf(of))) || []);
    if (from.length || !needless(slot))
      trees.set(keyOf(slot), { slot, column: rounds.indexOf(roundOf(slot)), feeders: [...new Set(from)] });
  }
  return [...trees.values()].at(-1);
}

/** Leave out the rounds before a column. @param {Tree} tree @param {number} first @returns {Tree} */
export const from = (tree, first) => ({
  ...tree,
  feeders: tree.column > first ? tree.feeders.map((feeder) => from(feeder, first)) : [],
});

/** @param {Tree} tree @returns {Tree[]} */
export const flatten = (tree) => [...tree.feeders.flatMap(flatten), tree];

/** @param {Tree} tree */
const rowsOf = (tree) => flatten(tree).filter(({ feeders }) => !feeders.length).length;

/** @param {Tree} tree */
const columnsOf = (tree) => new Set(flatten(tree).map(({ column }) => column)).size;

/**
 * Split a tree into parts of a size. The last round of each part is repeated as the first of the part that it leads to.
 * @param {Tree} tree
 * @param {{rows: number, columns: number}} most at least 2 of each
 * @returns {Tree[]}
 */
export function split(tree, most) {
  /** @param {Tree} part */
  const fits = (part) => rowsOf(part) <= most.rows && columnsOf(part) <= most.columns;
  if (fits(tree)) return [tree];
  /** @param {number} wanted */
  const endingAt = (wanted) => flatten(tree).filter(({ column, feeders }) => column === wanted && feeders.length);
  let cut = tree.column - 1;
  while (!endingAt(cut).every(fits)) cut--;
  return [...endingAt(cut), ...split(from(tree, cut), most)];
}

/**
 * Give each slot the rows of those that feed it, so that it stands between them.
 * @param {Tree} tree
 * @returns {{rows: number, columns: Place[][]}}
 */
export function layOut(tree) {
  /** @type {Place[][]} */
  const columns = [];
  let rows = 0;
  /** @param {Tree} tree @param {Place["line"]} line */
  const place = ({ slot, column, feeders }, line) => {
    const row = rows;
    for (const [index, feeder] of feeders.entries())
      place(feeder, feeders.length < 2 ? "straight" : index ? "up" : "down");
    if (!feeders.length) rows++;
    columns[column] ??= [];
    columns[column].push({ slot, row, rows: rows - row, line, fed: feeders.length > 0 });
  };
  place(tree, null);
  return { rows, columns: columns.filter(Boolean) };
}
