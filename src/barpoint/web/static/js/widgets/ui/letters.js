// Telling letter keys from a sentence that is typed outside the chat box, of which no letter may have an effect.

/** @typedef {import("./keys.js").Shortcut} Shortcut */

/** Longer than a slow typist takes over a letter. A final key waits for all of it. */
export const PAUSE_MS = 1000;
/** The wait of a key whose effect can be reversed. It spares a fast typist the sight of that. */
const REVERSIBLE_MS = 150;
const WAIT_MS = 600;
/** W only stops a countdown, and cannot wait. B opens the play field, which hands a sentence on by itself. */
const AT_ONCE = ["w", "b"];
/** The keys that take steps back, which are pressed many times over, and followed at once by another play. */
const TAKING_BACK = /^(u+|x+)$/;

/** Whether these keys, each a shortcut, read as a word: "ugh", "gg" or "mmm", but not "dd" or "uuu". @param {string} keys */
const isWord = (keys) => !TAKING_BACK.test(keys) && (keys === "gg" || !/^(.)\1?$/u.test(keys));

/** The letters that have been typed with no pause between them. */
export class Letters {
  #text = "";
  /** The same as on a Latin keyboard, in lower case. */
  #keys = "";
  /** @type {{shortcut: Shortcut, event: KeyboardEvent, subject: unknown}[]} */
  #waiting = [];
  /** @type {(() => unknown)[]} */
  #reversals = [];
  #actTimer = 0;
  #pauseTimer = 0;
  #page;

  /**
   * @param {object} page
   * @param {(begun: string) => void} page.onProse is given the start of a sentence
   * @param {() => unknown} page.subject what a final key answers
   * @param {(shortcut: Shortcut | null) => void} page.showWaiting is given the final key that is about to act
   */
  constructor(page) {
    this.#page = page;
  }

  get begun() {
    return this.#text !== "";
  }

  get takingBack() {
    return TAKING_BACK.test(this.#keys);
  }

  /** @param {KeyboardEvent} event @param {string} key its Latin letter @param {Shortcut | undefined} shortcut */
  add(event, key, shortcut) {
    if (!shortcut || isWord(this.#keys + key)) return this.toProse();
    this.#text += event.key;
    this.#keys += key;
    this.#stopTimers();
    this.#pauseTimer = setTimeout(() => this.#finish(), PAUSE_MS);
    if (shortcut.possible?.() === false) return;
    this.#waiting.push({ shortcut, event, subject: this.#subjectOf(shortcut) });
    if (shortcut.final) this.#page.showWaiting(shortcut);
    else if (AT_ONCE.includes(key)) this.#act();
    else this.#actTimer = setTimeout(() => this.#act(), shortcut.snapshot ? REVERSIBLE_MS : WAIT_MS);
  }

  /** They were a sentence: reverse what they did, and hand them over. */
  toProse() {
    const [text, reversals] = [this.#text, this.#reversals];
    this.#forget();
    for (const reverse of reversals.reverse()) reverse();
    this.#page.onProse(text);
  }

  /** They were keys, and something else has followed. A final key is called off, and any other acts now. */
  end() {
    this.#waiting = this.#waiting.filter(({ shortcut }) => !shortcut.final);
    this.#finish();
  }

  /** @param {Shortcut} shortcut */
  #subjectOf(shortcut) {
    return (shortcut.subject ?? this.#page.subject)();
  }

  #finish() {
    const waiting = this.#waiting;
    this.#forget();
    const due = waiting.filter(({ shortcut, subject }) => !shortcut.final || subject === this.#subjectOf(shortcut));
    for (const { shortcut, event } of due) shortcut.run?.(event, "");
  }

  /** Run the keys that are waiting, although a sentence may yet follow. */
  #act() {
    for (const { shortcut, event } of this.#waiting.splice(0)) {
      if (shortcut.snapshot) this.#reversals.push(shortcut.snapshot());
      shortcut.run?.(event, "");
    }
  }

  #stopTimers() {
    clearTimeout(this.#actTimer);
    clearTimeout(this.#pauseTimer);
  }

  #forget() {
    this.#stopTimers();
    this.#text = "";
    this.#keys = "";
    this.#waiting = [];
    this.#reversals = [];
    this.#page.showWaiting(null);
  }
}
