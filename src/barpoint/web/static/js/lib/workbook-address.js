// Where a page's workbook is downloaded.

/**
 * Return the address of a page's workbook, with its dates in the reader's time zone.
 * @param {string} page its path
 * @param {Record<string, string>} [query]
 */
export function workbookAddress(page, query) {
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return `/api${page}/standings.xlsx?${new URLSearchParams({ ...query, time_zone })}`;
}
