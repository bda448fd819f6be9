// Runs the table's core: gives it messages, carries out its effects, and draws its view. Every decision is the core's.

import { AbortScope } from "../lib/abort-scope.js";
import { boot } from "../lib/api.js";
import { rememberRolls } from "../lib/dice-memory.js";
import { formById } from "../lib/dom.js";
import { Live } from "../lib/live.js";
import { viewFrom } from "../lib/orientation.js";
import { prefs } from "../lib/prefs.js";
import { sound } from "../lib/sound.js";
import { recall, remember } from "../lib/storage.js";
import { announce, hurryNote, lastingNote, note } from "../lib/tell.js";
import { explain, RouteQuestion } from "../widgets/moving/mover.js";
import { onChat, showAudience, showWatchers } from "../widgets/tables/chat.js";
import { ownSeat } from "../widgets/tables/seats.js";
import { keepsSeen, noteSeen } from "../widgets/tables/seen.js";
import { resetForm, showProblem } from "../widgets/ui/forms.js";
import { board } from "./board.js";
import { Coach } from "./coach.js";
import { openHand } from "./core/decision.js";
import { concessionKey } from "./core/subjects.js";
import { start, update } from "./core/update.js";
import { view } from "./core/view.js";
import { draw } from "./draw.js";
import { addToLog } from "./move-log.js";
import { showResult } from "./overlay.js";
import { reloadIfRestored } from "./restored.js";
import { stayInLine } from "./seeking.js";
import { Timers } from "./timers.js";
import { keepPlaceInLine } from "./warm-up.js";

/** @import {Effect, Frame, Message, State, Timer} from "./core/types.js" */

/** Where this tab keeps its part of the table's state. */
const SAVED = `table.${boot.table}`;

export class TableClient {
  /** @type {Presence | null} */
  presence = null;
  /** Closes a give-up dialog when the game or the cube has changed. */
  concession = new AbortScope();
  coach = new Coach((message) => this.dispatch(message));
  #question = new RouteQuestion((gesture) => this.dispatch({ type: "gesture", gesture }));
  #clocks = new Timers();
  /** @type {Partial<Record<Timer, number>>} */
  #timers = {};
  /** The channel to my other tabs at this table, whose countdowns must stop with this one's. */
  #tabs = new BroadcastChannel(location.pathname);
  #live;

  constructor() {
    const { state, effects } = start({
      frame: /** @type {Frame} */ (boot.frame),
      visit: boot.visit,
      saved: recall(SAVED, "sessionStorage"),
      prefs: { ...prefs },
      hidden: document.hidden,
      pageId: Math.random().toString(36).slice(2, 12),
    });
    /** @type {State} */
    this.state = state;
    this.view = view(state);
    this.#live = this.#connect();
    this.#tabs.onmessage = () => this.dispatch({ type: "otherTabWaits" });
    document.addEventListener("visibilitychange", () => this.dispatch({ type: "visibility", hidden: document.hidden }));
    document.addEventListener("prefs", () => this.dispatch({ type: "prefs", prefs: { ...prefs } }));
    document.addEventListener("me", this.draw);
    this.#show(effects);
  }

  /** @param {Message} message */
  dispatch(message) {
    const before = this.state;
    const { state, effects } = update(before, message);
    this.state = state;
    this.view = view(state);
    if (openHand(before) && !openHand(state)) board.cancelDrag();
    this.#show(effects);
  }

  draw = () => draw(this);

  /** @param {Effect[]} effects */
  #show(effects) {
    const { table } = this.state.truth;
    this.concession.follow(concessionKey(table));
    this.coach.follow(table.seq);
    this.#question.follow(this.view.fork);
    for (const effect of effects) this.#runEffect(effect);
    this.draw();
    // Only dice that have been drawn can tumble.
    if (effects.some((effect) => effect.type === "sound" && effect.name === "dice")) board.tumble();
  }

  /** @param {Effect} effect @returns {unknown} */
  #runEffect(effect) {
    switch (effect.type) {
      case "send":
        return this.#live.send(effect.command);
      case "timer":
        return this.#setTimer(effect.timer, effect.ms);
      case "save":
        return remember(SAVED, effect.saved, "sessionStorage");
      case "arrived":
        return this.#follow(effect.frame);
      case "sound":
        return sound(effect.name);
      case "note":
        return (effect.lasting ? lastingNote : note)(effect.text);
      case "hurryNote":
        return hurryNote();
      case "explain":
        return explain(effect.text);
      case "announce":
        return announce(effect.text);
      case "log":
        return addToLog(effect.happenings, effect.frame);
      case "seen":
        return noteSeen("seq", effect.seq);
      case "askTutor":
        return this.coach.consult(effect.order, effect.seq);
      case "typed":
        return effect.problem
          ? showProblem(formById("play-form"), effect.problem, "play")
          : resetForm(formById("play-form"));
      case "turnEnded":
        return resetForm(formById("play-form"));
      case "tellOtherTabs":
        return this.#tabs.postMessage("wait");
      case "showResult":
        return showResult();
    }
  }

  /** @param {Timer} timer @param {number | null} ms */
  #setTimer(timer, ms) {
    clearTimeout(this.#timers[timer]);
    const tick = () => this.dispatch({ type: "tick", timer, covered: Boolean(document.querySelector("dialog[open]")) });
    if (ms !== null) this.#timers[timer] = setTimeout(tick, ms);
  }

  /** Update the parts of the page that follow the newest frame without waiting for playback. @param {Frame} frame */
  #follow(frame) {
    const { table, you } = frame;
    this.#live.watchful = Boolean(you) && table.awaiting?.seat === you;
    this.#clocks.update(frame);
    keepsSeen(frame);
    rememberRolls(frame);
    reloadIfRestored(frame);
    showAudience(frame);
    viewFrom(ownSeat(table, you));
    board.numberFor(you ?? "white");
    if (this.state.connection === "opening") return;
    stayInLine(frame);
    keepPlaceInLine(frame);
  }

  /** @returns {Live} */
  #connect() {
    return new Live(() => `/tables/${boot.table}/live?after=${this.state.heard}`, {
      table: (frame) => this.dispatch({ type: "frame", frame }),
      ack: (frame) => this.dispatch(frame),
      error: (frame) => this.dispatch({ ...frame, type: "refusal" }),
      lost: () => this.dispatch({ type: "lost" }),
      chat: onChat,
      presence: (frame) => {
        this.presence = frame;
        showWatchers(frame);
        this.draw();
      },
    });
  }
}
