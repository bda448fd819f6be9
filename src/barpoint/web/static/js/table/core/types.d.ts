// The table's core: its one state value, the messages that change it, and the effects that it asks for.

import type { Preferences } from "../../lib/prefs.js";
import type { Feedback, Gesture, Hand } from "../../widgets/moving/hand.js";

export type Frame = TableFrame<GameEvent>;
export type Change = Changes<GameEvent>["changes"][number];
export type Prefs = Pick<Preferences, "moveStyle" | "oneClick" | "diceWait" | "playForced" | "tutor" | "speed">;

/** An event, with the `seq` that it led to and, for a play whose position is known, which of its steps hit. */
export type Happening = { seq: number; event: GameEvent; stepEffects: StepEffect[] };

/** A command without its `seq` and id. */
export type Order = { type: string; steps?: Step[]; dice?: Dice; kind?: Kind; seat?: Seat };
export type Command = Order & { seq: number; command_id: string };

/** A command that was sent and is not settled yet. */
export type Sent = {
  command: Command;
  seat: Seat;
  /** The table's `restored_at`. After a restore, the same `seq` may be another decision. */
  restoredAt: Table["restored_at"];
  /** Whether a timer sent it, so that the player need not hear of its coming too late. */
  automatic: boolean;
  /** The server's answer, kept until the frame that it refers to has come. */
  answer: "done" | "stale" | null;
  /** What has happened since the decision that it answers. */
  since: GameEvent[];
};

/** One scene of a playback, and how long it is shown. */
export type Beat = {
  scene: Scene;
  /** How long it stays on show. */
  ms: number;
  caption?: string;
  banner?: string;
  /** The frame whose score, names and card go with it, if that changes. */
  frame?: Frame;
  /** Whether it is the last of its frame, and shows that frame's position. */
  last?: boolean;
  /** Its sound, which is left out when it is skipped. */
  noise?: "dice" | "checker" | "hit";
  /** What is logged and announced, skipped or not. */
  effects: Effect[];
};

export type State = {
  // What is true.

  /** The newest frame from the server. */
  truth: Frame;
  /** The `seq` up to which events have arrived. It starts at 0, since the page's first frame comes without them. */
  heard: number;
  /** The event that ended the table, when that was not a bear-off. */
  ending?: GameEvent;
  outbox: Sent[];
  connection: "opening" | "open" | "lost";

  // What is shown. Playback only moves it towards the truth.

  shown: Frame;
  scene: Scene;
  caption: string | null;
  banner: string | null;
  /** The beats that are still to be shown. */
  beats: Beat[];
  /** Whether a beat is on show, and its timer running. */
  pausing: boolean;
  /** The `seq` of the last frame that was shown to its end. */
  settled: number;
  /** Whether the last play was shown while the tab was visible. */
  watched: boolean;
  /** The `seq` up to which the player has been told what happened. */
  told: number;
  /** Whether this tab has not yet received the table's past events. */
  newTab: boolean;
  /** The last note about what happened. A note about a late command repeats it. */
  news: { seq: number; text: string } | null;

  // My decision.

  hand: Hand | null;
  /** My tentative steps, kept across a reload and a denied give-up. */
  kept: { turn: string; made: Edge[] } | null;
  /** Seconds until the dice are rolled for me. */
  countdown: number | null;
  /** The `turnKey` of the turn in which I stopped the countdown. */
  thinking: string | null;
  /** Whether this game's race plays itself. */
  racing: boolean;
  /** What the tutor is being asked about. */
  consulting: { order: Order; automatic: boolean } | null;
  advice: { text: string | null; steps: Step[] } | null;

  prefs: Prefs;
  hidden: boolean;
  /** A command's id is this page load's random id, and the count in `commands`. */
  pageId: string;
  commands: number;
};

/** What a tab keeps for after a reload. */
export type Saved = Pick<State, "told" | "newTab" | "kept" | "thinking" | "racing"> & {
  outbox: Pick<Sent, "command" | "seat" | "restoredAt" | "automatic">[];
};

export type Timer = "beat" | "decision" | "resend";

export type Message =
  | { type: "frame"; frame: Frame }
  | { type: "ack"; command_id: string }
  | { type: "refusal"; code: string; detail: string; command_id?: string }
  | { type: "lost" }
  | { type: "visibility"; hidden: boolean }
  | { type: "prefs"; prefs: Prefs }
  /** A timer has run out. `covered` says that a dialog is open. */
  | { type: "tick"; timer: Timer; covered: boolean }
  | { type: "gesture"; gesture: Gesture }
  | { type: "typed"; text: string }
  | { type: "answer"; answer: string; dice?: Dice }
  /** The player gives up or resigns. `subject` is the `concessionKey` of the table that they were asked about. */
  | { type: "concede"; order: Order; subject: string }
  | { type: "tutor"; seq: number; approved: boolean }
  | { type: "advice"; seq: number; text: string | null; steps: Step[] }
  | { type: "catchUp" | "ok" | "dice" | "wait" | "otherTabWaits" | "toggleRace" };

export type Effect =
  | Feedback
  | { type: "sound"; name: "dice" | "turn" }
  | { type: "send"; command: Command }
  /** Show a note. A lasting one stays until the player's next press. */
  | { type: "note"; text: string; lasting: boolean }
  | { type: "log"; happenings: Happening[]; frame: Frame }
  /** Start a timer, replacing any of that name. With `ms` null it only cancels. */
  | { type: "timer"; timer: Timer; ms: number | null }
  | { type: "save"; saved: Saved }
  | { type: "seen"; seq: number }
  /** A new frame has arrived. Its `events` are all those not seen before. */
  | { type: "arrived"; frame: Frame }
  | { type: "askTutor"; order: Order; seq: number }
  /** What is wrong with the typed play; null when it was made. */
  | { type: "typed"; problem: string | null }
  /** Remove the note soon, because it covers a question on the status line. */
  | { type: "hurryNote" }
  | { type: "tellOtherTabs" | "showResult" | "turnEnded" };

/**
 * A copy of the state that one call of `update` works on, with the effects so far. Its fields are replaced, and
 * what they hold is never changed.
 */
export type Draft = State & { effects: Effect[] };
