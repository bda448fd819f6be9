// This page's end of a refereed table: it joins the socket, the playback, my seat and the board.

import { boot } from "../lib/api.js";
import { witness } from "../lib/dice-memory.js";
import { formById } from "../lib/dom.js";
import { Episode } from "../lib/episode.js";
import { Live } from "../lib/live.js";
import { tr } from "../lib/messages.js";
import { viewFrom } from "../lib/orientation.js";
import { sound } from "../lib/sound.js";
import { announce, attempt, note } from "../lib/tell.js";
import { onChat, showAudience, showWatchers } from "../widgets/chat.js";
import { resetForm } from "../widgets/forms.js";
import { ownSeat } from "../widgets/seats.js";
import { noteSeen } from "../widgets/seen.js";
import { Coach } from "./coach.js";
import { concessionKey } from "./concede.js";
import { board, mover } from "./first-turn.js";
import { History } from "./history.js";
import { showResult } from "./overlay.js";
import { Playback } from "./playback.js";
import { MySeat } from "./seat.js";
import { stayInLine } from "./seeking.js";
import { Timers } from "./timers.js";
import { Visit } from "./visit.js";
import { keepPlaceInLine } from "./warm-up.js";

/** @typedef {TableFrame<GameEvent>} Frame */

export class TableClient {
  /** The frame that the page has caught up with. @type {Frame | null} */
  shown = null;
  /** The newest frame from the server. @type {Frame | null} */
  latest = null;
  /** @type {Presence | null} */
  presence = null;
  board = board;
  mover = mover;
  timers = new Timers();
  concession = new Episode();
  #everLost = false;
  #visit = new Visit((frame) => this.playback.play(frame));

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.past = new History(changed);
    this.coach = new Coach(() => {
      this.mover.reset();
      changed();
    });
    mover.changed = () => {
      this.seat.keepSteps();
      changed();
    };
    this.playback = this.#makePlayback();
    this.live = this.#connect();
    /** @type {MySeat} */
    this.seat = new MySeat(this.mover, this.coach, this.live, changed);
  }

  /** A socket that is still opening for the first time has lost nothing. */
  get offline() {
    return this.#everLost && !this.live.connected;
  }

  /** What I can answer just now. */
  get action() {
    return this.playback.busy || this.seat.pending ? null : this.seat.action;
  }

  /** @returns {Playback} */
  #makePlayback() {
    return new Playback({
      draw: this.changed,
      tumble: () => this.board.tumble(),
      alreadyMade: (seat, steps) => {
        const mine = seat === this.shown?.you;
        const made = mine && steps.length > 0 && String(this.mover.turn?.steps) === String(steps);
        if (mine) resetForm(formById("play-form"));
        this.seat.endTurn();
        this.coach.clear();
        return made;
      },
      nextGame: (frame) => {
        this.shown = frame;
      },
      rewind: (frame, before) => {
        // No card may hide the board meanwhile, whether of the start or of the result.
        const table = before.status === "playing" ? before : { ...frame.table, status: "playing", result: null };
        this.shown = { ...frame, table: /** @type {Table} */ (table), graph: undefined };
      },
      settle: (frame) => {
        noteSeen("seq", frame.table.seq);
        this.shown = frame;
        this.seat.settle(frame);
      },
    });
  }

  /** @returns {Live} */
  #connect() {
    return new Live(`/tables/${boot.table}/live`, {
      table: (frame) => {
        stayInLine(frame);
        keepPlaceInLine(frame);
        this.receive(frame);
      },
      presence: (frame) => {
        this.presence = frame;
        showWatchers(frame);
        this.changed();
      },
      chat: onChat,
      error: ({ code, detail }) => {
        // A stale answer means that another tab was first, and its frame is on the way.
        if (code !== "stale_seq") note(detail);
        this.seat.refused();
      },
      lost: () => {
        this.#everLost = true;
        this.changed();
      },
    });
  }

  /** @param {Frame} frame */
  receive(frame) {
    const { table, you } = frame;
    this.past.follow(frame, this.seat.unfinished);
    this.concession.follow(concessionKey(table));
    if (you) this.#tellOfComingsAndGoings(frame);
    this.latest = frame;
    this.live.watchful = Boolean(you) && table.awaiting?.seat === you;
    // The card must be gone before the opening throw, and not only after it.
    if (this.shown?.table.status === "waiting" && table.status === "playing")
      this.shown = { ...frame, graph: undefined };
    witness(frame);
    showAudience(frame);
    viewFrom(ownSeat(table, you));
    this.timers.update(frame);
    this.board.numberFor(you ?? "white");
    this.#visit.receive(frame);
    this.changed();
  }

  /** @param {Frame} frame */
  #tellOfComingsAndGoings({ table, events, you }) {
    if (events.some(({ type }) => type === "joined") && you && !table.seats[you]?.ready) {
      sound("turn");
      announce(tr("Both seats are taken. Confirm to play."));
    }
    if (events.some(({ type }) => type === "left")) note(tr("Your opponent left before the start."));
    if (this.latest && table.rematch?.id !== this.latest.table.rematch?.id) {
      sound("turn");
      showResult();
    }
  }

  stopCountdown() {
    if (this.seat.countdown === null) return;
    this.seat.wait();
    announce(tr("The countdown has stopped. Double or roll."));
    this.changed();
  }

  get mayHint() {
    return Boolean(this.action && this.shown?.table.terms.computer && !this.shown.table.offer);
  }

  hint() {
    if (!this.mayHint) return;
    this.stopCountdown();
    attempt(async () => this.shown && this.coach.hint(this.shown.table.seq));
  }

  /** Whoever reaches for the board has seen enough of the last move. @returns {boolean} whether any was skipped */
  catchUp() {
    const { latest, playback } = this;
    // At one device the finger may be the last player's, and the next has seen nothing yet.
    const you = latest && ownSeat(latest.table, latest.you);
    const behind = Boolean(you && latest?.table.awaiting?.seat === you && playback.busy);
    if (behind) playback.hurry();
    return behind;
  }
}
