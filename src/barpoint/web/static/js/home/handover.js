// Carrying a guest over to a home-screen app that starts with no cookie. The app's address holds a ticket for that
// guest.

import { boot, post, Refusal } from "../lib/api.js";

/**
 * Log in with the address's ticket. Only the app does so, so that a link cannot make a visitor someone else's guest.
 */
export async function arriveByTicket() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (!ticket) return;
  history.replaceState(null, "", "/");
  if (boot.me || !(/** @type {{standalone?: boolean}} */ (navigator).standalone)) return;
  try {
    await post("/handovers", { ticket });
    location.reload();
  } catch (refusal) {
    // The app starts at this address every time, also for someone who never was a guest or has logged out.
    if (!(refusal instanceof Refusal && refusal.code === "not_found")) throw refusal;
  }
}
