// A turn in progress: tentative steps along the server's step graph. A turn never changes; each step makes a new one.

import { applyStep, BAR, diceOf } from "../../board/sides.js";

/** @typedef {{steps: Edge[], hits: number[]}} Route one checker's way to a target, and the points it hits on the way */

/** @param {Edge[]} edges @returns {Step[]} */
export const stepsOf = (edges) => edges.map(([from, to]) => [from, to]);

/** Return the point on which a checker's steps end. @param {Edge[]} journey */
export const endOf = (journey) => journey[journey.length - 1][1];

export class Turn {
  /**
   * @param {Sides} start
   * @param {Seat} colour
   * @param {Dice} dice
   * @param {GraphNode[]} graph
   * @param {Edge[]} [made]
   * @param {boolean} [swapped] whether the lower die comes first
   */
  constructor(start, colour, dice, graph, made = [], swapped = false) {
    /** @readonly */ this.start = start;
    /** @readonly */ this.colour = colour;
    /** @readonly */ this.dice = dice;
    /** @readonly */ this.graph = graph;
    /** @readonly */ this.made = made;
    /** @readonly */ this.swapped = swapped;
  }

  /** @param {Edge[]} made */
  #with(made, swapped = this.swapped) {
    return new Turn(this.start, this.colour, this.dice, this.graph, made, swapped);
  }

  /** Return the turn with these steps added. @param {Edge[]} edges */
  play(edges) {
    return this.#with([...this.made, ...edges]);
  }

  /** Return the turn started again with these steps, leaving out any that cannot be made. @param {Edge[]} steps */
  restored(steps) {
    return steps.reduce((turn, [from, to, die]) => {
      const edges = turn.stepsFrom(from).filter((edge) => edge[1] === to);
      const edge = edges.find((each) => each[2] === die) ?? edges[0];
      return edge ? turn.play([edge]) : turn;
    }, this.#with([]));
  }

  withDiceSwapped() {
    return this.#with(this.made, !this.swapped);
  }

  get steps() {
    return stepsOf(this.made);
  }

  /** What each step made did to the opponent, as the graph says. @returns {StepEffect[]} */
  get effects() {
    return this.made.map(([from, to], index) => {
      const { hits = [], pins = [], releases = [] } = this.#nodeAfter(index) ?? {};
      return { hits: hits.includes(to), pins: pins.includes(to), releases: releases.includes(from) };
    });
  }

  /** For each step made, whether it hit. */
  get hits() {
    return this.effects.map(({ hits }) => hits);
  }

  get sides() {
    const { effects } = this;
    return this.steps.reduce((sides, step, index) => applyStep(sides, this.colour, step, effects[index]), this.start);
  }

  get complete() {
    return !this.node;
  }

  get node() {
    return this.#nodeAfter(this.made.length);
  }

  /** @param {number} count of the steps made */
  #nodeAfter(count) {
    const index = count ? this.made[count - 1][3] : 0;
    return index === null ? undefined : this.graph[index];
  }

  /** The points from which a step can be made now. */
  get movable() {
    return [...new Set(this.node?.steps.map(([from]) => from))];
  }

  /** Each moved checker's steps, with the last moved checker last. A step always moves the top checker of its point. */
  get journeys() {
    /** @type {Edge[][]} */
    const journeys = [];
    for (const edge of this.made) {
      const index = journeys.findLastIndex((journey) => endOf(journey) === edge[0]);
      journeys.push([...(index < 0 ? [] : journeys.splice(index, 1)[0]), edge]);
    }
    return journeys;
  }

  /** The dice as the board shows them: those played are dimmed, and once the play is complete so are the rest. */
  get diceView() {
    const spent = this.made.map((edge) => edge[2]);
    const dice = diceOf(this.colour, this.dice);
    return (this.swapped ? dice.reverse() : dice).map((die) => {
      const index = spent.indexOf(die.face ?? 0);
      if (index >= 0) spent.splice(index, 1);
      return { ...die, spent: index >= 0 || this.complete };
    });
  }

  /** Return the steps that a checker can make now, in the order in which the dice lie. @param {number} from */
  stepsFrom(from) {
    const edges = this.node?.steps.filter((edge) => edge[0] === from) ?? [];
    return edges.sort((a, b) => (this.swapped ? a[2] - b[2] : b[2] - a[2]));
  }

  /**
   * Return every sequence of steps that the checker at `from` can make, with one die or several.
   * @param {number} from
   * @returns {Edge[][]}
   */
  waysFrom(from) {
    return this.stepsFrom(from).flatMap((edge) => {
      const onward = this.play([edge]).waysFrom(edge[1]);
      return [[edge], ...onward.map((way) => [edge, ...way])];
    });
  }

  /** @param {number} from */
  targets(from) {
    return [...new Set(this.waysFrom(from).map(endOf))];
  }

  /**
   * Return the shortest routes between two points, one for each different set of hits.
   * @param {number} from
   * @param {number} to
   * @returns {Route[]}
   */
  routes(from, to) {
    const ways = this.waysFrom(from).filter((way) => endOf(way) === to);
    const shortest = Math.min(...ways.map((way) => way.length));
    /** @type {Map<string, Route>} */
    const routes = new Map();
    for (const steps of ways.filter((way) => way.length === shortest)) {
      const hit = this.play(steps).hits.slice(this.made.length);
      const hits = steps.slice(0, -1).flatMap(([, stop], index) => (hit[index] ? [stop] : []));
      if (!routes.has(hits.join())) routes.set(hits.join(), { steps, hits });
    }
    return [...routes.values()];
  }

  /**
   * Return the routes for a dropped checker, and the turn that they continue. If a moved checker cannot go on to `to`,
   * the player may be correcting its move, so it is tried from where it started.
   * @param {number} from
   * @param {number} to
   * @returns {{base: Turn, routes: Route[]}}
   */
  options(from, to) {
    const onward = { base: this, routes: this.routes(from, to) };
    const journey = this.journeys.findLast((each) => endOf(each) === from);
    if (onward.routes.length || !journey) return onward;
    const [[source]] = journey;
    const base = this.takenBack(journey, source);
    // The correction is allowed only if it undoes no other checker's step.
    return base.made.length + journey.length === this.made.length ? { base, routes: base.routes(source, to) } : onward;
  }

  /**
   * Return the fewest steps that bring two checkers to a point, if that can be done.
   * @param {number} point
   * @returns {Edge[] | undefined}
   */
  making(point) {
    /** @param {Turn} turn */
    const arrivals = (turn) =>
      turn.movable.flatMap((from) => turn.waysFrom(from)).filter((way) => endOf(way) === point);
    const pairs = arrivals(this).flatMap((first) => arrivals(this.play(first)).map((second) => [...first, ...second]));
    return pairs.sort((a, b) => a.length - b.length)[0];
  }

  /** Return the points to which the moved checkers on a point can be taken back. @param {number} point */
  backTargets(point) {
    const journeys = this.journeys.filter((journey) => endOf(journey) === point);
    return [...new Set(journeys.flatMap((journey) => journey.map(([from]) => from)))];
  }

  /**
   * Return the turn with a checker taken back to an earlier point. Steps that depended on its move are undone too.
   * @param {Edge[]} journey
   * @param {number} to
   */
  takenBack(journey, to) {
    const undone = journey.slice(journey.findIndex(([from]) => from === to));
    return this.restored(to === BAR ? [] : this.made.filter((edge) => !undone.includes(edge)));
  }

  /**
   * Return the finished turn if every legal play ends in the same position, and otherwise null.
   * @returns {Turn | null}
   */
  forced() {
    /** @type {Map<string, Turn>} */
    const results = new Map();
    /** @param {Turn} turn @returns {boolean} */
    const explore = (turn) =>
      turn.node?.steps.every((edge) => explore(turn.play([edge]))) ??
      results.set(JSON.stringify(turn.sides), turn).size === 1;
    return explore(this.#with([])) ? [...results.values()][0] : null;
  }
}
