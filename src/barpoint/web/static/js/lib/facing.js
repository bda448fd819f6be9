// Whether two people at this device sit face to face. It is stored in the browser, since it belongs to the device.

import { recall, remember } from "./storage.js";

const TABLET = matchMedia("(pointer: coarse) and (min-width: 561px) and (min-height: 561px)");

/** @type {boolean} */
let facing = recall("facing") ?? TABLET.matches;

export const faceToFace = () => facing;

/** @param {boolean} wanted */
export function setFaceToFace(wanted) {
  facing = wanted;
  remember("facing", wanted);
}
