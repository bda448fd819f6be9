// A browser tab without a browser: the table's core, with a network and timers that move only when they are told to.

import assert from "node:assert/strict";
import { across, gameOf, isPinned, pips, sidesOf } from "../../../src/barpoint/web/static/js/board/sides.js";
import { start, update } from "../../../src/barpoint/web/static/js/table/core/update.js";
import { view } from "../../../src/barpoint/web/static/js/table/core/view.js";

export const PREFS = {
  moveStyle: "drag",
  oneClick: false,
  diceWait: "auto",
  playForced: false,
  tutor: false,
  speed: "normal",
};

let names = 0;

/** Make any change to a value throw, so that an impure core fails. */
export function frozen(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

export class Tab {
  saved = null;
  socket = null;
  /** Every command that this tab has made, over all its page loads. */
  commands = [];
  /** Each with the newest `seq` that the tab knew of. */
  notes = [];
  /** The gaps that a socket's first frame has closed, with what was said then. */
  gaps = [];

  constructor(club, who, prefs) {
    Object.assign(this, { club, who, prefs });
  }

  get view() {
    return view(this.state);
  }

  get inbox() {
    return this.club.inboxes.get(this.socket) ?? [];
  }

  async load() {
    await this.#dropSocket();
    const { frame, visit } = await this.club.call("load", this.who);
    Object.assign(this, { timers: new Set(), unsent: [], log: [], lastFrame: null, seen: 0 });
    // A slow table retells what was missed on the board, so only at a live one is a note due.
    this.awaySince = this.state && !visit ? (this.awaySince ?? this.state.truth.table.seq) : null;
    if (this.awaySince === frame.table.seq) this.awaySince = null;
    this.#take(start({ frame, visit, saved: this.saved, prefs: this.prefs, hidden: false, pageId: `p${++names}` }));
  }

  async connect() {
    if (this.socket) return;
    this.socket = `s${++names}`;
    this.club.inboxes.set(this.socket, []);
    await this.club.call("connect", this.socket, this.who, this.state.heard);
  }

  /** Lose the connection, and whatever is on its way in either direction. */
  async cut() {
    await this.#dropSocket();
    this.awaySince ??= this.state.truth.table.seq;
    this.dispatch({ type: "lost" });
  }

  async #dropSocket() {
    if (this.socket) await this.club.call("close", this.socket);
    this.club.inboxes.delete(this.socket);
    this.socket = null;
    this.unsent = [];
  }

  /** Let what the page has sent reach the server. */
  async flush() {
    for (const command of this.unsent.splice(0)) await this.club.call("send", this.socket, command);
    if (this.seen && this.state.truth.you && this.state.truth.table.terms.turn_days)
      await this.club.call("seen", this.who, this.seen);
    this.seen = 0;
  }

  /** Let some of the server's frames reach the page. With `answersFirst` they come as from another node. */
  deliver(count = Infinity, answersFirst = false) {
    const frames = this.inbox.splice(0, count);
    const rank = (frame) => (frame.missed ? 0 : frame.type === "table" ? 2 : 1);
    for (const frame of answersFirst ? frames.sort((a, b) => rank(a) - rank(b)) : frames) this.receive(frame);
  }

  receive(frame) {
    if (frame.type !== "table") return this.dispatch({ ...frame, type: frame.type === "error" ? "refusal" : "ack" });
    const said = this.notes.length;
    this.dispatch({ type: "frame", frame });
    if (!frame.missed) this.lastFrame = frame;
    else if (this.awaySince !== null) {
      const text = this.notes
        .slice(said)
        .map((note) => note.text)
        .join(" ");
      this.gaps.push({ from: this.awaySince, to: frame.table.seq, text });
      this.awaySince = null;
    }
  }

  tick(timer, covered = false) {
    if (this.timers.delete(timer)) this.dispatch({ type: "tick", timer, covered });
  }

  gesture(gesture) {
    this.dispatch({ type: "gesture", gesture });
  }

  dispatch(message) {
    const [before, seen] = [this.state, this.view];
    this.#take(update(before, frozen(message)));
    const isNew = ({ command }) => !before.outbox.some((sent) => sent.command.command_id === command.command_id);
    for (const sent of this.state.outbox.filter(isNew)) {
      checkCommand(sent, message, seen);
      this.commands.push(sent);
    }
  }

  #take({ state, effects }) {
    this.state = frozen(state);
    for (const effect of effects) {
      if (effect.type === "send") this.unsent.push(effect.command);
      if (effect.type === "save") this.saved = JSON.parse(JSON.stringify(effect.saved));
      if (effect.type === "timer") this.timers[effect.ms === null ? "delete" : "add"](effect.timer);
      if (effect.type === "note") this.notes.push({ text: effect.text, seq: state.truth.table.seq });
      if (effect.type === "log") this.log.push(...effect.happenings);
      if (effect.type === "seen") this.seen = effect.seq;
    }
    checkPicture(this.view, state);
  }
}

/** A command is for the decision that was on the screen, and a play is the one that was on the board. */
function checkCommand({ command, automatic }, message, seen) {
  if (["give_up", "resign_match"].includes(command.type)) return assert.equal(message.type, "concede");
  if (message.type !== "tutor") assert.equal(automatic, message.type === "tick");
  assert.ok(seen.caughtUp, "answered during a playback");
  assert.equal(command.seq, seen.frame.table.seq);
  if (command.type === "move_in_race") return assert.ok(seen.racing && seen.action === "move");
  if (command.type !== "move") return assert.ok(seen.choices.includes(command.type), command.type);
  assert.ok(seen.playComplete);
  const mine = [...sidesOf(seen.frame.table.board, seen.frame.table)[seen.frame.you]];
  for (const [from, to] of command.steps) {
    mine[from]--;
    mine[to]++;
  }
  assert.deepEqual(mine, seen.scene.sides[seen.frame.you]);
}

/** Whether this is how its game starts. Of the games with hits and 15 checkers, the tests play only backgammon's start. */
function isStart(sides) {
  const { checkers, lone_checker } = gameOf(sides);
  const total = checkers === 3 ? 69 : lone_checker === "hit" ? 167 : 360;
  return pips(sides.white) === total && String(sides.white) === String(sides.orange);
}

/** Whatever moment is drawn, it is a position that could be. */
function checkPicture({ scene, status, countdown, racing, action }, { pausing }) {
  const { white, orange } = scene.sides;
  for (const side of [white, orange])
    assert.ok(
      side.every((count) => count >= 0),
      "a checker moved from an empty point",
    );
  for (let point = 1; point < 25; point++) {
    const theirs = across(point, scene.sides.game);
    const pins = isPinned(scene.sides, "white", point) + isPinned(scene.sides, "orange", theirs);
    assert.equal(pins, white[point] && orange[theirs] ? 1 : 0, "two colours share a point only in a pin");
  }
  const [first, second] = scene.dice ?? [];
  if (pausing && first && first.colour !== second.colour)
    assert.ok(isStart(scene.sides), "an opening throw on an old board");
  assert.ok(status && !/undefined|null|NaN/.test(status), status);
  assert.ok(countdown === null || (action === "double_or_roll" && !racing), "a countdown with no roll to make");
}
