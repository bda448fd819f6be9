import assert from "node:assert/strict";
import { test } from "node:test";
import { flatten, keyOf, layOut, split, treeOf } from "../../src/barpoint/web/static/js/tournament/bracket-layout.js";

/** Make a bracket with this many matches in each round. A round as large as the last takes in new players. */
function slotsOf(sizes) {
  return sizes.flatMap((size, before) =>
    Array.from({ length: size }, (_, position) => {
      const draw = { kind: "draw", of: null };
      const winner = (at) => ({ kind: "winner", of: { bracket: "main", round: before, position: at } });
      const later =
        size === sizes[before - 1] ? [winner(position), draw] : [winner(2 * position), winner(2 * position + 1)];
      const [white, orange] = before ? later : [draw, draw];
      return { bracket: "main", round: before + 1, position, sources: { white, orange } };
    }),
  );
}

test("a match stands between those that feed it, and one that is left out takes no row", () => {
  const { rows, columns } = layOut(treeOf(slotsOf([4, 2, 1]), ({ round, position }) => round === 1 && position === 0));
  assert.equal(rows, 3);
  assert.deepEqual(
    columns.map((places) => places.map(({ row, rows, line }) => `${row}+${rows} ${line}`)),
    [["0+1 straight", "1+1 down", "2+1 up"], ["0+1 down", "1+2 up"], ["0+3 null"]],
  );
});

test("the parts of any bracket fit, and have every match between them", () => {
  const most = { rows: 8, columns: 6 };
  for (let depth = 1; depth <= 8; depth++) {
    const halving = Array.from({ length: depth }, (_, round) => 2 ** (depth - round - 1));
    for (const sizes of [halving, halving.flatMap((size) => [size, size])])
      for (const byeEvery of [Infinity, 2, 3]) {
        const tree = treeOf(slotsOf(sizes), ({ position }) => position % byeEvery === 1);
        const parts = split(tree, most);
        for (const { rows, columns } of parts.map(layOut))
          assert.ok(rows <= most.rows && columns.length <= most.columns);
        const matchesIn = (trees) => new Set(trees.flatMap(flatten).map(({ slot }) => keyOf(slot)));
        assert.deepEqual(matchesIn(parts), matchesIn([tree]));
      }
  }
});
