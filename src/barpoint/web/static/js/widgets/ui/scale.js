// Which of a chart's values set its scale.

const TIMES_MEDIAN = 3;
const ORDINARY_PR = 30;

/**
 * Return the highest value that a chart should make room for. One short game can have a PR in the hundreds, which
 * would flatten all the others.
 * @param {number[]} values
 */
export function highestToFit(values) {
  const median = [...values].sort((one, other) => one - other)[(values.length - 1) >> 1];
  return Math.max(...values.filter((value) => value <= Math.max(ORDINARY_PR, TIMES_MEDIAN * median)));
}
