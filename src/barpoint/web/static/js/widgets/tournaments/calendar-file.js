// An iCalendar file (RFC 5545) with one event.

/** @param {number} at */
const utc = (at) => new Date(at).toISOString().replace(/[-:]|\.\d+/g, "");

/** A line may have 75 bytes, and a character up to four. @param {string} line */
const folded = (line) => (/^[ -~]{0,75}$/.test(line) ? line : line.match(/.{1,18}/gu)?.join("\r\n "));

/** @param {{id: string, at: number, title: string, url: string}} event a later file with its `id` replaces it */
export function calendarFile({ id, at, title, url }) {
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Barpoint//EN",
    "BEGIN:VEVENT",
    `UID:${id}`,
    `DTSTAMP:${utc(Date.now())}`,
    `DTSTART:${utc(at)}`,
    "DURATION:PT1H",
    `SUMMARY:${title.replace(/[\\;,]/g, "\\$&")}`,
    `URL:${url}`,
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  return lines.map((line) => `${folded(line)}\r\n`).join("");
}
