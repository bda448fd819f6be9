// The files that were chosen or dropped, with folders opened.

// Files that an operating system or Git makes for itself. Any other file is sent, and is added or refused by name.
const CLUTTER = /(^|\/)(__MACOSX\/|\.git\/|(\._[^/]*|\.DS_Store|\.localized|(eh)?thumbs\.db|desktop\.ini|Icon\r)$)/i;

/** @typedef {{path: string, file: File}} Chosen */

/** @param {HTMLInputElement} input @returns {Chosen[]} */
export const chosenIn = (input) =>
  [...(input.files ?? [])]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !CLUTTER.test(path));

/** @param {DataTransfer} transfer @returns {Promise<Chosen[]>} */
export async function dropped(transfer) {
  const items = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? within(entry) : file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(items)).flat().filter(({ path }) => !CLUTTER.test(path));
}

/** @param {any} entry a file's or a folder's @returns {Promise<Chosen[]>} */
async function within(entry) {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    // A browser gives a folder's entries a hundred at a time.
    const entries = await new Promise(reader.readEntries.bind(reader));
    if (!entries.length) return found;
    for (const each of entries) found.push(...(await within(each)));
  }
}
