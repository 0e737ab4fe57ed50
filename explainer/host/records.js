// A record is one page's history as one tab has it, and only that tab ever writes it. These are the rules for
// which record opens, which are listed, and which may go.
//
//   id, page
//   writer                                  the tab's name, which is new at every load
//   isKept                                  whether later visits may see it
//   savedAt
//   past, present, future, changedAt, index as history.js describes them
//   tab                                     the open one under the page
//   pending                                 the changes that Python has not answered
//   files                                   the digests of all that it needs

import { listed } from "../views/common/format.js";
import { snapshotsOf } from "./history.js";

const isSnapshot = (value) => typeof value?.link === "string" && Array.isArray(value.made);

export const isRecord = (value) =>
  ["past", "future", "pending", "files"].every((list) => Array.isArray(value?.[list])) &&
  isSnapshot(value.present) &&
  snapshotsOf(value).every(isSnapshot);

// The steps of a history, or of a record, that hold something which the visitor made.
export const stepsWithWork = (history) => snapshotsOf(history).filter(({ made }) => made.length);

const holdsWork = (record) => stepsWithWork(record).length > 0 || record.pending.length > 0;

// The kept records, starting with the one that a new tab opens. Work comes before a page that was only looked at.
export const keptInOrder = (records) =>
  records
    .filter(({ isKept }) => isKept)
    .sort((a, b) => holdsWork(b) - holdsWork(a) || b.changedAt - a.changedAt || b.savedAt - a.savedAt);

// Whether opening `record` would show nothing that `other` does not.
export function isCoveredBy(record, other) {
  if (record.page !== other.page || record.pending.length) return false;
  if (!holdsWork(record)) return true;
  const [mine, theirs] = [record.present, other.present];
  const looksTheSame = mine.work === theirs.work && String(mine.made) === String(theirs.made);
  const steps = new Set(snapshotsOf(other).map(({ step }) => step));
  return (
    (looksTheSame || mine.step === theirs.step) && stepsWithWork(record).every(({ step }) => steps.has(step))
  );
}

// What My work lists: the kept work that is neither among the `open` records nor a copy of what is listed.
export function otherWork(records, open) {
  const kept = keptInOrder(records).filter(holdsWork);
  const shown = kept.filter(({ id }) => open.includes(id));
  const others = [];
  for (const record of kept) {
    const isShown = (other) => other === record || isCoveredBy(record, other);
    if (![...shown, ...others].some(isShown)) others.push(record);
  }
  return others;
}

// What finished tabs have left and nobody will miss: work that was not kept, and copies of work that was.
// A copy stays while the record that covers it can still change.
export function leftovers(records, isFinished) {
  const needed = [];
  for (const record of keptInOrder(records).filter(isFinished))
    if (!needed.some((other) => isCoveredBy(record, other))) needed.push(record);
  return records.filter((record) => isFinished(record) && !needed.includes(record));
}

// Such as "14 pictures and your model". It is empty if the visitor has made nothing.
export function whatItHolds({ past, present, future }) {
  const list = ({ made }) => listed(made);
  const hasMade = ({ made }) => made.length;
  if (!present) return "";
  if (hasMade(present)) return list(present);
  if (past.some(hasMade)) return `${list(past.findLast(hasMade))}, which Undo brings back`;
  return future.some(hasMade) ? `${list(future.findLast(hasMade))}, which Redo brings back` : "";
}
