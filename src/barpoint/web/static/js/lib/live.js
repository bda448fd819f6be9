// A WebSocket that reconnects by itself, and shows a banner while it is disconnected.

import { parseNotingBots } from "./bots.js";
import { byId } from "./dom.js";
import { reloadWithFlash } from "./flash.js";
import { tr } from "./messages.js";

const RETRY_MS = [200, 400, 700];
const ANSWER_MS = 2500;
const QUIET_MS = { watchful: 2000, idle: 10_000, background: 45_000 };
const BACKGROUND_RETRY_MS = [500, 1000, 2000, 4000, 8000];

export class Live {
  /** Set while my time runs, to ping sooner. A frozen server closes no socket, so only a ping finds it out. */
  watchful = false;
  #heardAt = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;

  /**
   * @param {string | (() => string)} path a function is asked again for each connection
   * @param {Record<string, (frame: any) => void>} handlers by frame type
   * @param {{background?: boolean, wanted?: () => boolean}} [options] `background`: ping less, show no banner
   */
  constructor(path, handlers, { background = false, wanted = () => true } = {}) {
    this.background = background;
    this.wanted = wanted;
    this.path = typeof path === "string" ? () => path : path;
    this.handlers = handlers;
    this.reconnect();
    setInterval(() => {
      const mode = background ? "background" : this.watchful ? "watchful" : "idle";
      const quiet = performance.now() - this.#heardAt > QUIET_MS[mode];
      if (quiet && !this.#watchdog) this.send({ type: "ping" });
    }, 500);
    document.addEventListener("identity", () => this.reconnect());
    document.addEventListener("visibilitychange", () => this.send({ type: "ping" }));
    addEventListener("online", () => this.connected || this.reconnect());
  }

  get connected() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /**
   * Send a command, and return whether the socket was open. If nothing at all comes back, reconnect.
   * @param {{type: string} & Record<string, unknown>} command
   */
  send(command) {
    if (!this.connected) return false;
    this.#socket?.send(JSON.stringify(command));
    this.#expectAnswer();
    return true;
  }

  reconnect() {
    this.#abandon();
    if (!this.wanted()) return;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api${this.path()}`);
    this.#socket = socket;
    this.#expectAnswer();
    socket.onmessage = ({ data }) => {
      this.#heardAt = performance.now();
      this.#stopWatchdog();
      if (this.#failures) this.#show(tr("Connected again."), true);
      this.#failures = 0;
      const frame = parseNotingBots(data);
      this.handlers[frame.type]?.(frame);
    };
    socket.onclose = ({ code }) =>
      code === 1008 && !this.background ? reloadWithFlash(tr("Your login has ended.")) : this.#lost();
  }

  #expectAnswer() {
    // The wait grows with each failure, in case the link is only slow.
    this.#watchdog ||= setTimeout(() => this.#lost(), ANSWER_MS * Math.min(1 + this.#failures, 4));
  }

  #stopWatchdog() {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
  }

  #abandon() {
    clearTimeout(this.#retry);
    this.#stopWatchdog();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#abandon();
    this.#show(tr("Connection lost. Reconnecting…"), false);
    const waits = this.background ? BACKGROUND_RETRY_MS : RETRY_MS;
    const wait = waits[Math.min(this.#failures++, waits.length - 1)];
    // The jitter keeps a whole club from coming back in the same instant.
    this.#retry = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random()));
    this.handlers.lost?.(null);
  }

  /** @param {string} text @param {boolean} mended */
  #show(text, mended) {
    if (this.background) return;
    const banner = byId("connection");
    if (banner.textContent !== text) banner.textContent = text;
    banner.className = mended ? "mended" : "lost";
  }
}
