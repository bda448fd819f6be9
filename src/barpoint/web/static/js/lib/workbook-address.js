// Where a page's workbook is downloaded.

/** Return the address of a page's workbook, with its dates in the reader's time zone. @param {string} page its path */
export const workbookAddress = (page) =>
  `/api${page}/standings.xlsx?time_zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
