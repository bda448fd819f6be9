// This browser's subscription to Web Push.

import { boot, get, Refusal, request } from "./api.js";
import { tr } from "./messages.js";
import { recall, remember } from "./storage.js";

/** Return why push cannot work in this browser, or null if it can. */
export function whyUnavailable() {
  if (!isSecureContext)
    return tr("Notices cannot reach a closed page here, because this club is not served over HTTPS.");
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    // An iPad says that it is a Mac.
    return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints
      ? tr(
          "To get notices with the page closed, add this club to your Home Screen (Share, then Add to Home Screen) and open it there.",
        )
      : tr("This browser cannot show notices with the page closed.");
  }
  return isBlocked()
    ? tr("Notifications from this club are blocked. Allow them in your browser's site settings.")
    : null;
}

export const isBlocked = () => isSecureContext && window.Notification?.permission === "denied";

/** Whether the current player has turned push on in this browser, which others may share. */
export const isOn = () =>
  Boolean(boot.me) && recall("push") === boot.me?.id && !whyUnavailable() && Notification.permission === "granted";

/** Ask for permission and subscribe, and return whether push is now on. Browsers allow this only during a press. */
export async function turnOn() {
  if ((await Notification.requestPermission()) !== "granted") return false;
  // If the page is left before the subscription is sent, the next page sends it.
  remember("push", boot.me?.id);
  remember("pushSent", null, "sessionStorage");
  await enqueue(subscribe).catch((refusal) => {
    // Keep the choice if the server was unreachable, since leaving the page fails a request in the same way.
    if (refusal.code !== "unreachable") remember("push", null);
    throw refusal;
  });
  return true;
}

export const turnOff = () => enqueue(unsubscribe);

let latest = Promise.resolve();

/** Run a change after the earlier ones, so that they reach the server in order. @param {() => Promise<void>} change */
function enqueue(change) {
  latest = latest.then(change, change);
  return latest;
}

async function unsubscribe() {
  await request("DELETE", "/me/push");
  remember("push", null);
  await (await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription())?.unsubscribe();
}

/** Return the player and language that a subscription is sent for. Messages come in that language. */
const sentAs = () => `${boot.me?.id} ${document.documentElement.lang}`;

/** Send the subscription again, once for each tab and login. It ends with its login, and a browser may replace it. */
export async function renew() {
  if (!boot.me) remember("pushSent", null, "sessionStorage");
  else if (isOn() && recall("pushSent", "sessionStorage") !== sentAs()) await enqueue(subscribe);
}

async function subscribe() {
  const { push_key: key } = await get("/club");
  const subscription = await subscriptionFor(key).catch(() => {
    throw new Refusal({ code: "no_push", detail: tr("This browser could not reach its push service.") });
  });
  await request("PUT", "/me/push", subscription);
  remember("pushSent", sentAs(), "sessionStorage");
}

/** @param {string} key the club's, in base64url */
async function subscriptionFor(key) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const earlier = await pushManager.getSubscription();
  const earlierKey = earlier?.options?.applicationServerKey;
  if (earlierKey && new Uint8Array(earlierKey).join() !== bytes.join()) await earlier.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
}

/** Close the system's notifications for these notices, which have been read. @param {number[]} ids */
export async function closeNotifications(ids) {
  if (!ids.length || !isOn()) return;
  const shown = await (await navigator.serviceWorker.getRegistration())?.getNotifications();
  for (const each of shown ?? []) if (ids.includes(each.data?.id)) each.close();
}
