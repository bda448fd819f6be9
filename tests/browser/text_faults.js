// Text that is cut off, spills out of its control, breaks inside a word, or has notation in the wrong order.
(async () => {
  // Some text is fitted to its box a frame after it is drawn.
  await document.fonts.ready;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));

  const SLACK = 2;
  const ARROW = 18;
  const NOT_OURS = "svg, option, textarea, code, noscript, script, .badge, #note, .brand, .terms:has(#event)";
  // What players type may be of any length, and is cut short on purpose. The words around it may not be.
  const TYPED = /\S*(?:W{8}|M{8}|(?:long){3}|ش{8}|مرحبا)\S*/gu;
  // Japanese is broken between any two signs.
  const WORDS = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}]{2,}/gu;
  const LEFT_TO_RIGHT = /(?:bar|[0-9]+)\/(?:off|[0-9]+)\S*(?: (?:bar|[0-9]+)\/\w+)*|\p{Nd}+[-–:]\p{Nd}+/gu;

  function boxes(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 1);
  }

  /** A line's box is taller than its letters, so a quarter of it may stand out. */
  const inside = (line, box) =>
    line.left >= box.left - SLACK &&
    line.right <= box.right + SLACK &&
    line.top >= box.top - line.height / 4 &&
    line.bottom <= box.bottom + line.height / 4;

  function isClipped(node, { index, 0: word }) {
    const lines = boxes(node, index, index + word.length);
    for (let holder = node.parentElement; holder; holder = holder.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(holder);
      const holds = overflowX !== "visible" || holder.matches("button, .button, th, td, dt, .chip, #style-in-use");
      if (/auto|scroll/.test(overflowX + overflowY)) return false;
      if (!holds || display === "inline" || display === "contents") continue;
      if (!lines.every((line) => inside(line, holder.getBoundingClientRect()))) return true;
    }
    return lines.some(({ left, right }) => left < -SLACK || right > innerWidth + SLACK);
  }

  function isReversed(node, { index, 0: text }) {
    const [first, last] = [index, index + text.length - 1].map((at) => boxes(node, at, at + 1)[0]);
    return first && last && Math.abs(first.top - last.top) < first.height / 2 && first.left > last.left;
  }

  function isBroken(node, { index, 0: word }) {
    const lines = boxes(node, index, index + word.length);
    return lines.length > 1 && lines.at(-1).top - lines[0].top > lines[0].height / 2;
  }

  const isOnlySpoken = (element) =>
    element !== null && (getComputedStyle(element).clipPath === "inset(50%)" || isOnlySpoken(element.parentElement));
  const isSeen = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && !isOnlySpoken(element);

  const faults = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const { data, parentElement: parent } = node;
    if (!data.trim() || parent.closest(NOT_OURS) || !isSeen(parent)) continue;
    const where = `${parent.id || parent.className || parent.parentElement.className || parent.localName}: ${data}`;
    for (const run of data.matchAll(LEFT_TO_RIGHT)) if (isReversed(node, run)) faults.add(`reversed in ${where}`);
    const ours = data.replace(TYPED, (typed) => " ".repeat(typed.length));
    if (ours !== data && parent.closest("bdi")) continue;
    for (const run of ours.matchAll(/\S+(?: \S+)*/g)) if (isClipped(node, run)) faults.add(`clipped in ${where}`);
    for (const word of ours.matchAll(WORDS)) if (isBroken(node, word)) faults.add(`word broken in ${where}`);
  }

  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const field of document.querySelectorAll("select, input:placeholder-shown")) {
    if (!isSeen(field)) continue;
    const { fontWeight, fontSize, fontFamily, paddingLeft, paddingRight, appearance } = getComputedStyle(field);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const arrow = field.matches("select") && appearance !== "none" ? ARROW : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    // Any option may be chosen.
    const texts = field.options ? [...field.options].map(({ text }) => text) : [field.placeholder];
    const cut = texts.find((text) => !text.match(TYPED) && pen.measureText(text).width > room + SLACK);
    if (cut) faults.add(`clipped in ${field.name || field.id}: ${cut}`);
  }
  for (const tool of document.querySelectorAll(".toolbar > :is(button, .button)"))
    if (isSeen(tool) && (tool.scrollHeight > tool.clientHeight + SLACK || tool.scrollWidth > tool.clientWidth))
      faults.add(`clipped in the toolbar: ${tool.textContent}`);
  for (const story of document.querySelectorAll(".card-story"))
    if (story.scrollHeight > story.clientHeight + SLACK) faults.add(`clipped in the card: ${story.textContent}`);
  return [...faults];
})();
