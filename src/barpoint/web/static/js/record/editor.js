// What each key or tap does to a draft. They wait in a queue, so that none is lost while the server answers.
// The server judges every entry. This only chooses which line is changed, and touches no page.

import { tr } from "../lib/messages.js";

/** @typedef {Partial<Api["DraftEntry"]> & Pick<Api["DraftEntry"], "type">} DraftEntry */
/** @typedef {{game: number, at: number, remove: number, entries: DraftEntry[]}} Edit */

/**
 * @typedef {object} Surroundings
 * @property {(method: string, path: string, body?: object) => Promise<any>} request
 * @property {() => Promise<unknown>} pause waits before a request is tried again
 * @property {(text: string) => void} tell
 * @property {() => void} changed
 */

const TEMPORARY_ERRORS = ["unreachable", "database_away", "too_fast"];

/** @param {unknown} error */
const codeOf = (error) => (error instanceof Error && "code" in error ? String(error.code) : "");

export class Editor {
  /** The line at the cursor. After the last line, the game goes on. */
  at = 0;
  /** Whether the next entry goes before the line at the cursor, and not in its place. */
  inserting = false;
  /** The first die of a roll that is being entered. @type {number | null} */
  die = null;
  /** Which of the offered plays OK takes. */
  picked = 0;
  /** A play that is being made on the board. @type {{steps: Step[], complete: boolean, stands: boolean} | null} */
  hand = null;
  offline = false;
  /** @type {(() => unknown)[]} */
  #queue = [];
  /** @type {Edit[]} */
  #undoing = [];
  #page;

  /** @param {Api["Recording"]} view @param {Surroundings} page */
  constructor(view, page) {
    this.view = view;
    this.#page = page;
    this.at = view.offer?.line ?? view.lines.length;
  }

  get busy() {
    return this.#queue.length > 0;
  }

  /** @returns {Api["RecordedLine"] | undefined} */
  get line() {
    return this.inserting ? undefined : this.view.lines[this.at];
  }

  get moment() {
    return this.view.lines[this.at]?.before ?? this.view.end;
  }

  get offer() {
    return this.line && this.view.offer?.line === this.at ? this.view.offer : null;
  }

  /** Whether the newest roll waits for its play. */
  get awaitsPlay() {
    return Boolean(this.offer) && this.line?.steps === null && this.at === this.view.lines.length - 1;
  }

  /** The entries that can be made now. Most of them first take the play that is waiting. */
  get possible() {
    return (this.awaitsPlay ? this.view.end : this.moment).possible;
  }

  /** Run an action after those before it. If one fails, the later ones no longer mean what they did. @param {() => unknown} action */
  async enqueue(action) {
    if (this.#queue.push(action) > 1) return;
    this.#page.changed();
    while (this.#queue.length) {
      try {
        await this.#queue[0]();
        this.#queue.shift();
      } catch (error) {
        this.#queue = [];
        this.die = null;
        if (!codeOf(error)) throw error;
        this.#page.tell(/** @type {Error} */ (error).message);
      }
      this.#page.changed();
    }
  }

  /** @param {number} face */
  async enterDie(face) {
    if (this.awaitsPlay && !(await this.accept())) return;
    const { game, games, lines } = this.view;
    if (this.at === lines.length && games[game + 1]?.lines === 0) await this.showGame(game + 1);
    if (!this.line && !this.#allows("roll")) return;
    const first = this.die;
    this.die = first === null ? face : null;
    if (first === null) return;
    if (this.at === 0 && first === face) return this.#page.tell(tr("That is a tie, so enter the next throw."));
    const old = this.line?.entry;
    const sameRoll = old?.dice?.includes(first) && old.dice[0] + old.dice[1] === first + face;
    await this.#put({ ...(sameRoll && old), type: "roll", dice: [first, face] }, Boolean(old));
  }

  /**
   * Take one of the offered plays. Without an `index` it is the one made on the board, or else the one picked.
   * @param {number} [index]
   * @returns {Promise<boolean>} whether a play was taken
   */
  async accept(index) {
    const { offer, hand } = this;
    if (!offer) return false;
    if (hand && index === undefined) {
      if (hand.complete) await this.play(hand.steps, hand.stands);
      else this.#page.tell(tr("The play on the board is not complete."));
      return hand.complete;
    }
    const play = offer.plays[index ?? this.picked];
    if (play) await this.play(play.steps);
    else if (index !== undefined) return false;
    else if (offer.plays.length) await this.#moveOn(this.at);
    else await this.play(null);
    return true;
  }

  /** Give the roll at the cursor a play. @param {Step[] | null} steps null leaves it to be filled in */
  async play(steps, stands = false) {
    const dice = this.line?.entry.dice;
    if (dice) await this.#put({ type: "roll", dice, steps, stands }, true);
  }

  /** @param {number} by */
  pick(by) {
    this.hand = null;
    this.picked = Math.max(0, Math.min((this.offer?.plays.length ?? 0) - 1, this.picked + by));
  }

  /** Enter a cube action or a resignation. It goes before a roll at the cursor, and replaces anything else. @param {DraftEntry} entry */
  async enter(entry) {
    if (!this.#allows(entry.type)) return;
    if (this.awaitsPlay && entry.type === "resign") this.at++;
    else if (this.awaitsPlay && !(await this.accept())) return;
    if (this.#allows(entry.type)) await this.#put(entry, Boolean(this.line && !this.line.entry.dice));
  }

  async undo() {
    const { game, lines } = this.view;
    if (this.die !== null || this.inserting || this.hand) return this.goTo(this.at);
    const edit = this.#undoing.at(-1);
    if (edit) {
      await this.#send(edit, edit.at);
      this.#undoing.pop();
      return this.line?.misfit ? undefined : this.goTo(Infinity);
    }
    if (this.line && !this.awaitsPlay) return this.goTo(Infinity);
    if (!lines.length) return game ? this.showGame(game - 1) : undefined;
    await this.#send({ game, at: lines.length - 1, remove: 1, entries: [] });
    return this.goTo(Infinity);
  }

  insert() {
    const inserting = !this.inserting && this.at < this.view.lines.length;
    this.#place(this.at);
    this.inserting = inserting;
  }

  /** Remove the line at the cursor, or `count` from there on. */
  async remove(count = 1) {
    const { at } = this;
    if (!this.line) return;
    await this.#change(count, []);
    await this.#moveOn(at - 1);
  }

  /** @param {number} game */
  async showGame(game) {
    this.view = await this.#request("GET", `?game=${game}`);
    await this.#moveOn(-1);
  }

  /** Put the cursor on a line, and fetch its plays. @param {number} wanted */
  async goTo(wanted) {
    const { lines, game } = this.view;
    const last = lines.at(-1);
    const end = lines.length - Number(Boolean(last?.has_choice && !last.steps));
    const at = Math.max(0, Math.min(wanted, end));
    if (lines[at]?.entry.dice && this.view.offer?.line !== at)
      this.view = await this.#request("GET", `?game=${game}&line=${at}`);
    this.#place(at);
  }

  /** @param {number} at */
  #place(at) {
    this.at = Math.min(at, this.view.lines.length);
    this.inserting = false;
    this.die = this.hand = null;
    const { line, offer } = this;
    const made = offer?.plays.findIndex(({ notation }) => notation === line?.notation) ?? -1;
    // A play that fits, but is not among those offered, must not be replaced by a mere OK.
    this.picked = line?.steps && !line.misfit ? made : Math.max(made, 0);
  }

  /** Go to the first line after this one that does not fit, or else to the end. @param {number} after */
  #moveOn(after) {
    const next = this.view.lines.findIndex(({ misfit }, index) => misfit && index > after);
    return this.goTo(next < 0 ? Infinity : next);
  }

  /** Return whether an entry fits at the cursor, and say why if not. @param {DraftEntry["type"]} type */
  #allows(type) {
    const { possible } = this;
    if (possible.includes(type)) return true;
    if (!possible.length) this.#page.tell(tr("The game is already over."));
    else if (possible.includes("take")) this.#page.tell(tr("The double must be taken or passed first."));
    else if (!this.moment.due && !this.awaitsPlay) this.#page.tell(tr("A game begins with its opening roll."));
    else
      this.#page.tell(type === "double" ? tr("This player cannot double here.") : tr("There is no double to answer."));
    return false;
  }

  /** @param {DraftEntry} entry @param {boolean} replacing */
  async #put(entry, replacing) {
    const { at } = this;
    await this.#change(Number(replacing), [entry], entry.dice && !entry.steps ? at : undefined);
    const { has_choice, steps, misfit } = this.view.lines[at];
    await (misfit || (has_choice && !steps) ? this.goTo(at) : this.#moveOn(at));
  }

  /** Make an edit at the cursor, and remember how to undo it. @param {number} remove @param {DraftEntry[]} entries @param {number} [line] */
  async #change(remove, entries, line) {
    const { at, view } = this;
    const removed = view.lines.slice(at, at + remove).map(({ entry }) => entry);
    await this.#send({ game: view.game, at, remove, entries }, line);
    // An emptied game goes, and the later ones get new numbers.
    if (remove === view.lines.length && !entries.length && view.games[view.game + 1]?.lines) this.#undoing = [];
    else this.#undoing.push({ game: view.game, at, remove: entries.length, entries: removed });
  }

  /** @param {Edit} edit @param {number} [line] */
  async #send(edit, line) {
    const { seq } = this.view;
    let tries = 0;
    try {
      this.view = await this.#request("POST", "/edits", { ...edit, seq, line }, () => tries++);
    } catch (refusal) {
      if (codeOf(refusal) !== "stale_seq") throw refusal;
      this.view = await this.#request("GET", `?game=${edit.game}${line === undefined ? "" : `&line=${line}`}`);
      const onlyReplyWasLost = tries > 1 && this.view.seq === seq + 1;
      if (!onlyReplyWasLost) {
        this.#undoing = [];
        await this.goTo(Infinity);
        throw refusal;
      }
    }
    this.#place(edit.at);
  }

  /**
   * Make a request about the draft, again and again while the server cannot be reached.
   * @param {string} method @param {string} path @param {object} [body] @param {() => unknown} [onTry]
   * @returns {Promise<Api["Recording"]>}
   */
  async #request(method, path, body, onTry) {
    try {
      for (;;) {
        try {
          onTry?.();
          return await this.#page.request(method, `/recordings/${this.view.id}${path}`, body);
        } catch (refusal) {
          if (!TEMPORARY_ERRORS.includes(codeOf(refusal))) throw refusal;
          this.offline = true;
          this.#page.changed();
          await this.#page.pause();
        }
      }
    } finally {
      this.offline = false;
    }
  }
}
