// The board of a recording: the position at the cursor, and plays that are made on it, legal or not.

import { after, BAR, diceOf, isPoint, OFF, opposing, other, renumber, sidesOf } from "../board/sides.js";
import { byId } from "../lib/dom.js";
import { Mover } from "../widgets/moving/mover.js";
import { Turn } from "../widgets/moving/turn.js";
import { myBoard } from "../widgets/site/my-board.js";

const MOST_STEPS = 6;

export class RecordBoard {
  board = myBoard(byId("board"));
  /** The point that a checker of an illegal play is taken from. @type {number | null} */
  #from = null;
  #editor;
  #changed;
  #mover;

  /** @param {import("./editor.js").Editor} editor @param {() => void} changed */
  constructor(editor, changed) {
    this.#editor = editor;
    this.#changed = changed;
    this.#mover = new Mover(this.board, () => {
      const { turn } = this.#mover;
      editor.hand = turn?.made.length ? { steps: turn.steps, complete: turn.complete, stands: false } : null;
      changed();
    });
    const { gestures } = this.board;
    const legal = { ...gestures };
    const isFree = () => Boolean(editor.hand?.stands);
    gestures.lift = (place) => isFree() || legal.lift?.(place);
    gestures.drop = (place, to, slip) => (isFree() ? this.#step(place.point, to) : legal.drop?.(place, to, slip));
    gestures.tap = (touch) => (isFree() ? this.#tap(touch) : legal.tap?.(touch));
    gestures.tapDice = () => this.#mover.swapDice() || editor.enqueue(() => editor.accept());
  }

  /** The turn at the cursor with no step made, if there is one. */
  get turn() {
    const { line, offer } = this.#editor;
    return line?.entry.dice && offer
      ? new Turn(sidesOf(line.before.board), line.seat, line.entry.dice, offer.graph)
      : null;
  }

  /** @param {BoardTouch | null} touch */
  #tap(touch) {
    const seat = this.#editor.line?.seat ?? "white";
    const point = touch && renumber(seat, touch.point);
    if (this.#from !== null) return this.#step(this.#from, point);
    this.#from = touch?.occupant === seat && point !== OFF ? point : null;
    this.#changed();
  }

  /** Add a step to an illegal play, if a real board allows it. @param {number} from @param {number | null} to */
  #step(from, to) {
    const { hand, line } = this.#editor;
    this.#from = null;
    if (hand && line && to !== null && to !== from && to !== BAR && from !== OFF && hand.steps.length < MOST_STEPS) {
      const held = isPoint(to) && opposing(this.board.scene.sides, line.seat, to) > 1;
      if (!held) hand.steps.push([from, to]);
    }
    this.#changed();
  }

  draw() {
    const { line, offer, hand, moment, picked, die, at, view } = this.#editor;
    const mover = this.#mover;
    if (mover.turn?.graph !== offer?.graph || (mover.turn?.made.length && (!hand || hand.stands)))
      mover.begin(this.turn);
    if (!hand?.stands) this.#from = null;
    const seat = line?.seat ?? moment.due ?? "white";
    const [sides, { cube }] = [sidesOf(moment.board), moment];
    const offered = cube && moment.due && moment.possible.includes("take");
    const last = view.lines[at - 1];
    /** @type {Scene} */
    const scene = {
      sides,
      mover: seat,
      cube: offered ? { ...cube, value: 2 * cube.value, offeredTo: moment.due ?? undefined } : cube,
      dice: line?.entry.dice ? diceOf(seat, line.entry.dice) : [],
      lastPlay: !line && last?.steps?.length ? { seat: last.seat, steps: last.steps } : null,
    };
    if (die !== null) {
      const [first, second] = /** @type {Seat[]} */ (at ? [seat, seat] : ["white", other("white")]);
      scene.dice = [
        { face: die, colour: first, half: first },
        { face: null, colour: second, half: second },
      ];
    } else if (hand?.stands) {
      const moved = { moved: hand.steps.map(([, to]) => to), selected: this.#from };
      Object.assign(scene, { sides: after(sides, seat, hand.steps), ...moved });
    } else if (hand || typeof mover.hand?.selected === "number") Object.assign(scene, mover.marks);
    else if (line?.misfit?.kind === "illegal") scene.arrows = [{ steps: line.steps ?? [], style: "made" }];
    else if (offer) scene.arrows = [{ steps: offer.plays[picked]?.steps ?? line?.steps ?? [], style: "best" }];
    this.board.numberFor(seat);
    this.board.show(scene);
  }
}
