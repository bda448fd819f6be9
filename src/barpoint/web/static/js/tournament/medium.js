// What the page is being shown on: the reader's own screen, a projector or paper.

export const PROJECTOR_HASH = "#projector";

let printing = false;

export const medium = () => (printing ? "paper" : location.hash === PROJECTOR_HASH ? "projector" : "screen");

/** Draw the page again, as after any change to the tournament. */
export const mediumChanged = () => document.dispatchEvent(new Event("tournament"));

for (const moment of ["beforeprint", "afterprint"])
  addEventListener(moment, () => {
    printing = moment === "beforeprint";
    mediumChanged();
  });
addEventListener("hashchange", mediumChanged);
