// Looks up the answers that answers.py recorded. For each page the index has
//   links[link]             the answer to opening that link
//   moves[link][message]    the answer to sending that message from there
//   carried                 the links that leave something behind in the state that is opened next
// An answer names its packet's `pieces`, the `scripts` of its views, and the other pages that it `reads`.

import { unzipped } from "./files.js";

export const settings = JSON.parse(document.getElementById("settings").textContent);

const fetched = new Map();
let wholeIndex;

// The page that was opened has its own links in its settings, so that its first screen waits for no index.
export const openingOf = (page, link) => own(settings.known[page]?.links, link);

// Gives the packet as a stream, or null if only Python can answer.
export async function knownAnswer(request) {
  try {
    const answer = lookUp(settings.known, request) ?? lookUp(await fetchIndex(), request);
    return answer ? new Blob(await piecesOf(answer)).stream() : null;
  } catch {
    return null;
  }
}

export const piecesOf = (answer) => Promise.all(answer.pieces.map(piece));

function piece(name) {
  if (!fetched.has(name)) {
    const arriving = fetchAnswers(`${name}.bin`).then((response) => unzipped(response.body));
    fetched.set(name, arriving);
    arriving.catch(() => fetched.delete(name));
  }
  return fetched.get(name);
}

// Only for a page with nothing of the visitor's on it, so that no link shows another state's numbers.
function lookUp(index, { kind, page, message, snapshots, undone = [], tab }) {
  const { links, moves, carried } = index[page] ?? {};
  const { link = "", work } = snapshots[page] ?? {};
  const isPlain = (each) => own(links, each) && !carried.includes(each);
  if (tab || work || !undone.every(isPlain)) return null;
  const answer = {
    show: () => own(links, link),
    link: () => isPlain(link) && own(links, message.link),
    edit: () => own(own(moves, link), JSON.stringify(message, sortedKeys)),
  }[kind]?.();
  return answer?.reads?.some((other) => other in snapshots) ? null : answer;
}

// A link is the visitor's text, and may be "constructor".
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : null);
const sortedKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

function fetchIndex() {
  wholeIndex ??= fetchAnswers("known.json").then((response) => response.json());
  wholeIndex.catch(() => {
    wholeIndex = null;
  });
  return wholeIndex;
}

async function fetchAnswers(name) {
  const response = await fetch(new URL(`../answers/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} did not arrive.`);
  return response;
}
