// Moving checkers on a free board: my own drags and taps, and other people's drags as they happen.

import { after, BAR, effectOf, gameOf, isPinned, opposing, renumber } from "../board/sides.js";
import { boot } from "../lib/api.js";
import { tr } from "../lib/messages.js";
import { sound } from "../lib/sound.js";
import { note } from "../lib/tell.js";

/** @typedef {{type: "place", colour: Seat, source: number, target: number, count: number}} Placing */

const SHARE_EVERY_MS = 50;
// Someone who vanished in mid-drag never says that they let go.
const ABANDONED_MS = 10_000;

/**
 * Return why a checker cannot be put down, or null if it can. The server checks the same.
 * @param {Sides} sides @param {Placing} placing
 */
function whyNot(sides, { colour, source, target, count }) {
  const { lone_checker } = gameOf(sides);
  const theirs = opposing(sides, colour, target);
  if (isPinned(sides, colour, source)) return tr("That checker is pinned. Move the one on top of it first.");
  if (sides[colour][source] !== count) return tr("Someone else moved that checker first.");
  if (target === BAR && lone_checker !== "hit") return tr("This game has no bar.");
  if (lone_checker === "pinned")
    return theirs > 1 || isPinned(sides, colour, target) ? tr("Only a checker that stands alone can be pinned.") : null;
  return theirs > (lone_checker === "hit" ? 1 : 0) ? tr("Two colours never share a point.") : null;
}

export class Hands {
  /** The checker that a tap or a key has picked up. @type {(Place & {count: number}) | null} */
  selected = null;
  /** My moves that are shown already but that the server has not confirmed. @type {Placing[]} */
  #unconfirmed = [];
  #grabbedCount = 0;
  #sharedAt = 0;
  #nextShare = 0;
  /** @type {Map<number, number>} */
  #timers = new Map();

  /**
   * @param {import("../board/board.js").Board} board
   * @param {import("./outbox.js").Send} send
   * @param {() => string | null} whyCannotMove why I may not move, if I may not
   * @param {() => void} changed
   */
  constructor(board, send, whyCannotMove, changed) {
    this.board = board;
    this.send = send;
    this.changed = changed;
    board.gestures.canLift = (_, touch) => touch.near && !whyCannotMove();
    board.gestures.lift = ({ colour, point }) => {
      this.selected = null;
      this.#grabbedCount = board.scene.sides[colour][point];
      changed();
    };
    board.gestures.carry = ({ colour, point }, at) => {
      const share = () => {
        this.#sharedAt = performance.now();
        send({ type: "drag", colour, source: point, at });
      };
      // A position that comes too soon is delayed and not dropped, so that a checker held still is seen where it is.
      const wait = this.#sharedAt + SHARE_EVERY_MS - performance.now();
      clearTimeout(this.#nextShare);
      if (at && wait > 0) this.#nextShare = setTimeout(share, wait);
      else share();
    };
    board.gestures.drop = (place, target) => this.#place({ ...place, count: this.#grabbedCount }, target);
    board.gestures.tap = (touch) => {
      const why = whyCannotMove();
      if (!why) this.#tap(touch);
      else if (touch?.occupant) note(why);
    };
  }

  /** Return the server's position with my unconfirmed moves applied. @param {Sides} sides */
  over(sides) {
    let now = sides;
    for (const placing of this.#unconfirmed)
      if (!whyNot(now, placing)) now = after(now, placing.colour, [[placing.source, placing.target]]);
    return now;
  }

  /** Forget my oldest unconfirmed move, which the server has now answered. */
  answered() {
    this.#unconfirmed.shift();
  }

  /** Let go of the checker that I have picked up or am dragging. */
  letGo() {
    this.selected = null;
    this.board.cancelDrag();
  }

  forget() {
    this.#unconfirmed = [];
  }

  /**
   * Show another person's drag.
   * @param {{player: number, colour: Seat, source: number, at: [number, number] | null}} frame
   */
  follow({ player, colour, source, at }) {
    if (player === boot.me?.id) return;
    const hand = String(player);
    clearTimeout(this.#timers.get(player));
    if (!at) return this.board.release(hand);
    this.board.carry(hand, { colour, point: source }, this.board.fromShareable(at));
    this.#timers.set(
      player,
      setTimeout(() => this.board.release(hand), ABANDONED_MS),
    );
  }

  /** @param {BoardTouch | null} touch */
  #tap(touch) {
    const { selected } = this;
    const { game } = this.board.scene.sides;
    this.selected = null;
    if (selected) return this.#place(selected, touch && renumber(selected.colour, touch.point, game));
    if (touch?.occupant) {
      const point = renumber(touch.occupant, touch.point, game);
      this.selected = { colour: touch.occupant, point, count: this.board.scene.sides[touch.occupant][point] };
    }
    this.changed();
  }

  /** @param {Place & {count: number}} from @param {number | null} target */
  #place({ colour, point: source, count }, target) {
    const { sides } = this.board.scene;
    if (target !== null && target !== source) {
      /** @type {Placing} */
      const placing = { type: "place", colour, source, target, count };
      const why = whyNot(sides, placing);
      if (why) note(why);
      else if (this.send(placing)) {
        this.#unconfirmed.push(placing);
        const { hits, pins } = effectOf(sides, colour, [source, target]);
        sound(hits || pins ? "hit" : "checker");
      }
    }
    this.changed();
  }
}
