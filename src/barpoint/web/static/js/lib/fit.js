// Smaller type for a text whose box cannot grow.

/** @param {Element} element */
export const overflows = (element) => element.scrollHeight > element.clientHeight;

/**
 * Reduce an element's font size until its text fits.
 * @param {HTMLElement} element
 * @param {number} [smallest] in pixels
 */
export function shrinkToFit(element, smallest = 10) {
  element.style.fontSize = "";
  let size = Number.parseFloat(getComputedStyle(element).fontSize);
  while (overflows(element) && size > smallest) {
    size = Math.max(smallest, size - 1);
    element.style.fontSize = `${size}px`;
  }
}

/**
 * Call `fit` whenever one of these elements changes size, as when the screen turns or a font loads.
 * @param {Element[]} elements
 * @param {() => void} fit
 */
export function whenResized(elements, fit) {
  const resizes = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const element of elements) resizes.observe(element);
}
