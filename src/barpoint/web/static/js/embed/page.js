// Keeps an embed current. The server puts this script inside the page, so it can import nothing.

const REFRESH_MS = 30_000;

let shown = "";

/** Write the times in the reader's time zone, which the server does not know. */
function showTimes() {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  for (const time of document.querySelectorAll("time"))
    time.textContent = new Date(Number(time.dataset.at)).toLocaleString(document.documentElement.lang, {
      ...day,
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "short",
    });
}

async function refresh() {
  const reply = await fetch(location.href, { credentials: "omit" });
  if (!reply.ok && reply.status !== 404) return;
  const html = reply.ok ? await reply.text() : ""; // once it is no longer allowed, it shows nothing
  if (reply.ok && html === shown) return;
  shown = html;
  document.body.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  showTimes();
}

/** While the server cannot be reached, the last table stays. */
const refreshIfSeen = () => document.hidden || refresh().catch(() => null);

setInterval(refreshIfSeen, REFRESH_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
showTimes();

export {};
