// Small notes in the browser's storage. Even naming `localStorage` throws in a frame whose cookies are
// blocked, and writing throws when it is full. The page must work all the same, so nothing here throws.

function notesIn(storage) {
  const attempt = (use, otherwise) => {
    try {
      return use(globalThis[storage]);
    } catch {
      return otherwise;
    }
  };
  return {
    get: (key) => attempt((notes) => notes.getItem(key), null),
    // Gives whether it was stored.
    set: (key, text) => attempt((notes) => notes.setItem(key, text) ?? true, false),
    remove: (key) => attempt((notes) => notes.removeItem(key)),
    keys: () => attempt(Object.keys, []),
  };
}

export const tabNotes = notesIn("sessionStorage"); // they survive a reload, and end with the tab
export const deviceNotes = notesIn("localStorage");
