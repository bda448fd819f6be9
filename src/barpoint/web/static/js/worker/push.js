// The service worker. It shows push messages and opens their page; it caches nothing and sees no request.

/** The worker's global scope, untyped because the checker knows only a page's globals. @type {any} */
const worker = self;

/** @param {string} url @returns {Promise<any[]>} */
async function windowsAt(url) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.filter((/** @type {{url: string}} */ each) => new URL(each.url).pathname === url);
}

/** @param {Api["Notice"] & {title: string, icon?: string}} notice */
async function show({ id, at, title, text, url, icon = "/static/worker/icon-192.png" }) {
  // Safari ends the subscription of a worker that shows nothing.
  const mayStaySilent = /Chrome|Firefox/.test(navigator.userAgent);
  if (mayStaySilent && (await windowsAt(url)).some((each) => each.focused)) return;
  await worker.registration.showNotification(title, {
    body: text,
    icon,
    tag: url,
    renotify: true,
    timestamp: at,
    data: { id, url },
  });
}

/** @param {string} url */
async function openPage(url) {
  const [open] = await windowsAt(url);
  await (open ? open.focus() : worker.clients.openWindow(url));
}

/**
 * Subscribe again and tell the server. The event's own subscriptions are not used, since Firefox before 137 gives none.
 */
async function renew() {
  const { push_key } = await (await fetch("/api/club")).json();
  // If the browser has already made a new one, this gives it.
  const subscription = await worker.registration.pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: push_key,
  });
  await fetch("/api/me/push", { method: "PUT", body: JSON.stringify(subscription) });
}

/** @param {string} type @param {(event: any) => Promise<unknown>} work */
const on = (type, work) => worker.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(work(event)));

on("install", () => worker.skipWaiting());
on("push", ({ data }) => show(data.json()));
on("pushsubscriptionchange", renew);
on("notificationclick", ({ notification }) => {
  notification.close();
  return openPage(notification.data.url);
});
