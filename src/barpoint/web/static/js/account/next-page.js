// Where to go after logging in.

/** Return the page that sent the visitor to the Account page, if it is on this site. */
export function nextPage() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  // After the origin and a slash, nothing can name another host.
  return /^\/\w/.test(next) ? next : "/";
}
