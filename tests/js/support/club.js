// The Node end of club.py.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

export function startClub() {
  const python = process.env.BARPOINT_PYTHON ?? ".venv/bin/python";
  const child = spawn(python, ["-m", "tests.js.support.club"], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  /** What has reached each open socket and not yet been taken, by the socket's name. */
  const inboxes = new Map();
  return {
    inboxes,
    async call(...request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const { value, done } = await replies.next();
      if (done) throw new Error(`The club stopped at ${JSON.stringify(request)}`);
      const { result, frames } = JSON.parse(value);
      for (const [socket, received] of Object.entries(frames)) inboxes.get(socket)?.push(...received);
      return result;
    },
    stop: () => child.stdin.end(),
  };
}
