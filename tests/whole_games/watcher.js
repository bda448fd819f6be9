// Runs in the page before its own scripts. It reports what a player can see, each note, and each press with its timing.
// It only listens. Times are measured here, so a busy machine cannot make an early press pass for a deliberate one.

(() => {
  // The page may ignore a press in a control's first 400 ms, or in a run of taps under 300 ms apart. Each has a margin.
  const SETTLE_MS = 550;
  const RUN_MS = 350;
  const FINGERTIP = 44;
  // A letter that follows another this soon may be part of a word.
  const WORD_MS = 1500;
  const KEYS = {
    o: "ok",
    r: "roll",
    d: "double",
    t: "take",
    v: "beaver",
    p: "pass",
    y: "accept",
    n: "deny",
    g: "give-up",
    x: "reset",
  };

  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);

  /** The controls that can be pressed now, by name. */
  let controls = new Map();
  const [presses, notes] = [[], []];
  let lastTap = null;
  let lastLetter = null;
  let lastInput = 0;
  let noteText = "";
  let wake = () => {};

  function candidates() {
    if (one("dialog[open]"))
      return all("dialog[open] .choices button").map((button, index) => [`choice-${index}`, button]);
    return [
      ...all("[data-answer]").map((button) => [button.dataset.answer, button]),
      ...["ok", "reset", "give-up"].map((id) => [id, one(`#${id}`)]),
      ["confirm", one("#card form button.primary")],
      // A die tumbles, but its place does not.
      ["dice", one("#table[data-action=move] .die")?.parentElement],
    ];
  }

  function survey() {
    const before = controls;
    controls = new Map();
    for (const [name, element] of candidates()) {
      const box = element && !element.disabled && element.getBoundingClientRect();
      if (!box?.width) continue;
      const was = before.get(name);
      // A button gives a little under a finger.
      const still =
        was?.element === element && (name === "dice" || Math.hypot(box.x - was.box.x, box.y - was.box.y) < 6);
      controls.set(name, still ? was : appear(element, box));
    }
  }

  /** A control's time starts once it has been drawn, and has passed once a frame has been drawn after that. */
  function appear(element, box) {
    const control = { element, box, shownAt: performance.now(), settledAt: Infinity };
    const drawn = (then) => requestAnimationFrame(() => setTimeout(then));
    const settle = () => setTimeout(() => drawn(() => (control.settledAt = performance.now())), SETTLE_MS);
    // A busy page learns of a frame late, but not after the next.
    drawn(() => drawn(settle));
    return control;
  }

  function record(name, event, more) {
    const control = controls.get(name);
    lastInput = performance.timeOrigin + event.timeStamp;
    const press = {
      id: lastInput,
      control: control ? name : null,
      age: control && Math.round(event.timeStamp - control.shownAt),
      deliberate: Boolean(control) && event.timeStamp > control.settledAt,
      ...more,
    };
    presses.push(press);
    return press;
  }

  /** Goes by place and not by the event's target, since a control that ignores presses may let them through. */
  function controlAt(x, y) {
    for (const [name, { element }] of controls) {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      if (left < x && x < right && top < y && y < bottom) return name;
    }
  }

  function fingerDown(event) {
    survey();
    const { clientX: x, clientY: y } = event;
    const name = controlAt(x, y);
    const control = controls.get(name);
    const gap = lastTap && Math.round(event.timeStamp - lastTap.liftedAt);
    const inRun = lastTap && gap < RUN_MS && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGERTIP;
    const runBegan = inRun ? lastTap.runBegan : event.timeStamp;
    const press = record(name, event, { gap });
    if (name === "ok" && control.element.matches(".primary") && lastTap?.madeStep) press.deliberate = true;
    if (inRun && runBegan < control?.settledAt) press.deliberate = false;
    const madeStep = Boolean(event.target.closest(".pieces, dialog"));
    lastTap = { x, y, runBegan, madeStep, press, control, liftedAt: event.timeStamp };
  }

  function fingerUp() {
    survey();
    const { press, control } = lastTap;
    lastTap.liftedAt = performance.now();
    // The control went from under the finger.
    if (controls.get(press.control) !== control) Object.assign(press, { control: null, deliberate: false });
  }

  /** The control that Enter would press. In the empty field for a play, that is OK. */
  function focused() {
    const { activeElement } = document;
    if (activeElement?.id === "play-text") return activeElement.value ? null : "ok";
    return [...controls].find(([, { element }]) => element === activeElement)?.[0] ?? null;
  }

  function keyDown(event) {
    survey();
    const { key } = event;
    const press = record(key === "Enter" ? focused() : KEYS[key], event, { gap: null });
    lastTap = null;
    if (!/^[a-z]$/.test(key)) return;
    if (lastLetter && lastLetter.key !== key && event.timeStamp - lastLetter.at < WORD_MS) press.deliberate = false;
    lastLetter = { key, at: performance.now() };
  }

  function readNote() {
    const text = one("#note")?.textContent ?? "";
    if (text && text !== noteText) notes.push({ text, at: Date.now(), after: lastInput, wasCut: Boolean(one("#connection.lost, #connection.mended")) });
    noteText = text;
  }

  function side(colour) {
    const counts = Array(26).fill(0);
    for (const { dataset } of all(`#board .checker.${colour}`)) counts[dataset.point]++;
    return counts;
  }

  const pinned = (colour) =>
    all(`#board .checker.pinned.${colour}`)
      .map(({ dataset }) => Number(dataset.point))
      .sort((a, b) => a - b);

  function view() {
    const { seq, action } = one("#table")?.dataset ?? {};
    return {
      seq: seq ? Number(seq) : null,
      action: action ?? null,
      controls: Object.fromEntries([...controls].map(([name, { element }]) => [name, element.textContent])),
      board: { white: side("white"), orange: side("orange") },
      pinned: { white: pinned("white"), orange: pinned("orange") },
      dice: all("#board .die:not(.spent)").map(({ dataset }) => Number(dataset.face)),
      begun: Boolean(one("#board .checker.moved")),
      selected: Boolean(one("#board .checker.selected")),
      focus: focused(),
    };
  }

  window.watcher = {
    /** Gives the view, and the presses and notes since the last look. Waits up to `ms` for it to differ from `known`. */
    async look(known, ms) {
      const differs = () => JSON.stringify(view()) !== known;
      survey();
      if (ms && !differs())
        await new Promise((resolve) => {
          wake = () => differs() && resolve();
          setTimeout(resolve, ms);
        });
      wake = () => {};
      return { view: JSON.stringify(view()), presses: presses.splice(0), notes: notes.splice(0) };
    },

    /** The middle of a control, or null if it has gone. */
    centre(name) {
      const box = controls.get(name)?.element.getBoundingClientRect();
      return box ? [box.x + box.width / 2, box.y + box.height / 2] : null;
    },

    /** The middle of the first checker on a point, a bar or a tray. */
    spot(name) {
      const [box, board] = [`[data-spot=${name}]`, ".pieces"].map((part) => one(part).getBoundingClientRect());
      const atTop = box.y + box.height / 2 < board.y + board.height / 2;
      const depth = box.width / 2;
      return [box.x + depth, atTop !== name.endsWith("e-25") ? box.top + depth : box.bottom - depth];
    },
  };

  addEventListener("pointerdown", fingerDown, true);
  addEventListener("pointerup", fingerUp, true);
  addEventListener("keydown", keyDown, true);
  new MutationObserver((records) => {
    // The board redraws many times a second, and measuring the buttons each time would slow it.
    if (!records.every(({ target }) => target instanceof SVGElement)) survey();
    readNote();
    wake();
  }).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["hidden", "disabled", "open", "class", "data-seq", "data-action", "data-point"],
  });
})();
