// One lesson's board, which shows its problems in turn. The server's step graph referees a play as it does in a game.

import { SEATS, sidesOf } from "../board/sides.js";
import { button, byId, fill, set } from "../lib/dom.js";
import { tr } from "../lib/messages.js";
import { Mover } from "../widgets/moving/mover.js";
import { Turn } from "../widgets/moving/turn.js";
import { missing } from "../widgets/moving/turn-words.js";
import { onClick } from "../widgets/site/controls.js";
import { myBoard, UPRIGHT } from "../widgets/site/my-board.js";

/** @param {Sides} one @param {Sides} other */
const isSame = (one, other) => SEATS.every((seat) => one[seat].join() === other[seat].join());

export class LessonBoard {
  #at = 0;
  /** @type {LessonChoice | null} */
  #chosen = null;
  /** Why the last gesture did what it did. */
  #explanation = "";
  #showingAnswer = false;

  /** @param {Lesson} lesson @param {() => void} answered called when a problem has been answered */
  constructor(lesson, answered) {
    this.lesson = lesson;
    this.answered = answered;
    this.board = myBoard(this.#part("board"), { ...UPRIGHT, arrows: lesson.arrows });
    this.mover = new Mover(
      this.board,
      () => this.#draw(),
      (text) => {
        this.#explanation = text;
        this.#draw();
      },
    );
    onClick(`${lesson.name}-again`, () => this.#begin());
    onClick(`${lesson.name}-show`, () => {
      this.#begin(true);
      this.#part("again").focus({ preventScroll: true });
    });
    this.#part("next").addEventListener("click", (event) => {
      if (this.#at === lesson.problems.length - 1) return;
      event.preventDefault();
      this.#at++;
      this.#begin();
    });
    this.#begin();
  }

  /** @param {string} name */
  #part(name) {
    return byId(`${this.lesson.name}-${name}`);
  }

  get #problem() {
    return this.lesson.problems[this.#at];
  }

  /** @param {LessonScene} scene */
  #sidesOf({ board, pinned }) {
    return sidesOf(board, { pinned, game: this.#problem.game });
  }

  #begin(showingAnswer = false) {
    const { scene, roll, choices } = this.#problem;
    const hadFocus = this.#part("lesson").contains(document.activeElement);
    [this.#chosen, this.#explanation, this.#showingAnswer] = [null, "", showingAnswer];
    [...this.#part("task").children].forEach((task, index) => {
      set(task, { hidden: index !== this.#at });
    });
    this.mover.begin(roll && new Turn(this.#sidesOf(scene), "white", roll.dice, roll.graph));
    const buttons = choices.map((choice) => button(choice.label, () => this.#choose(choice)));
    fill(this.#part("choices"), buttons);
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
    this.#draw();
  }

  /** @param {LessonChoice} choice */
  #choose(choice) {
    this.#chosen = choice;
    fill(this.#part("choices"));
    this.#draw();
    this.#part(choice.right ? "next" : "again").focus({ preventScroll: true });
  }

  /** Return whether the answer is right, or null until there is one. */
  #verdict() {
    const { turn } = this.mover;
    if (!turn) return this.#chosen?.right ?? null;
    return turn.complete
      ? Boolean(this.#problem.roll?.solved.some((scene) => isSame(this.#sidesOf(scene), turn.sides)))
      : null;
  }

  #prompt() {
    const { scene, doubled } = this.#problem;
    if (this.mover.turn) return missing(this.mover.turn);
    if (doubled) return tr("Your opponent doubles. Do you take or pass?");
    return scene.cube ? tr("Double or roll?") : tr("Choose a number.");
  }

  #draw() {
    const { scene, doubled, roll, right, wrong } = this.#problem;
    const verdict = this.#verdict();
    /** @type {Scene["cube"]} */
    const cube = doubled ? { value: 2, owner: null, offeredTo: "white" } : scene.cube;
    this.board.show({
      sides: this.#sidesOf(scene),
      cube: this.#chosen?.cube ?? cube,
      ...this.mover.marks,
      ...(roll && this.#showingAnswer && verdict === null && { arrows: [{ steps: roll.answer, style: "best" }] }),
    });
    this.#part("says").textContent = this.#explanation || (verdict === null ? this.#prompt() : verdict ? right : wrong);
    this.#part("lesson").classList.toggle("done", verdict === true);
    this.#part("next").classList.toggle("primary", verdict === true);
    this.#part("show").hidden = !roll || verdict !== false;
    if (verdict !== null) this.answered();
  }
}
