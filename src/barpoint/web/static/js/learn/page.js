// A course of Learn: a small live board for each of its lessons.

import { boot, openTable } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { startTutor } from "../lib/prefs.js";
import { attempt } from "../lib/tell.js";
import { onClick, wireMoveStyle } from "../widgets/site/controls.js";
import { BOARD_KEYS, listenForKeys, undoKey } from "../widgets/ui/keys.js";
import { LessonBoard } from "./lesson.js";

/** Turn the tutor on for someone who learns backgammon. Someone who learns another game may be an expert at it. */
const learning = () => document.querySelector("main")?.dataset.variant === "standard" && startTutor();

/** @param {Lesson[]} lessons */
function teach(lessons) {
  /** The lesson that was last touched, which Ctrl-Z acts on. @type {LessonBoard | undefined} */
  let lastUsed;
  for (const lesson of lessons) {
    const shown = new LessonBoard(lesson, learning);
    shown.board.gestures.press = () => {
      lastUsed = shown;
      return false;
    };
  }
  wireMoveStyle(() => {});
  listenForKeys([...BOARD_KEYS, undoKey(() => lastUsed?.mover.undo())]);
  for (const play of byId("end-lesson").querySelectorAll("button")) {
    play.addEventListener("click", learning);
    onClick(play.id, () => attempt(() => openTable(JSON.parse(play.dataset.table ?? "{}"))));
  }
}

if (boot.lessons?.length) teach(boot.lessons);
