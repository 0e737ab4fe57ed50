// Which tab this is. Its name is in sessionStorage, so it survives a reload and ends with the tab.

import { DEVICE, deleteOwner, owners } from "./storage.js";

const NAME = "logits-to-labels.tab";
const SECONDS_FOR_A_RELOAD = 5;
// A tab that a phone has put to sleep looks closed, so wait this long before deleting its work.
const SECONDS_ASLEEP = 24 * 60 * 60;
const ANSWER_MS = 200;

export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );

const noteOf = (name) => JSON.parse(localStorage.getItem(`${NAME}.${name}`));
const note = (name, isClosed) =>
  localStorage.setItem(`${NAME}.${name}`, JSON.stringify({ isClosed, at: Date.now() }));

export async function claimTab() {
  const tabs = new BroadcastChannel(NAME);
  const isOpenElsewhere = (name) =>
    new Promise((resolve) => {
      tabs.addEventListener("message", ({ data }) => data.here === name && resolve(true));
      tabs.postMessage({ anyone: name });
      setTimeout(resolve, ANSWER_MS, false);
    });

  // "Duplicate tab" copies sessionStorage too.
  const earlier = sessionStorage.getItem(NAME);
  const isNew = !earlier || (!noteOf(earlier)?.isClosed && (await isOpenElsewhere(earlier)));
  const name = isNew ? randomName() : earlier;
  sessionStorage.setItem(NAME, name);
  note(name, false);
  tabs.addEventListener("message", ({ data }) => data.anyone === name && tabs.postMessage({ here: name }));
  addEventListener("pageshow", () => note(name, false));
  addEventListener("pagehide", ({ persisted }) => note(name, !persisted));
  document.addEventListener("visibilitychange", () => noteOf(name)?.isClosed || note(name, false));

  const deleteWhatClosedTabsLeft = async () => {
    const noted = Object.keys(localStorage).filter((key) => key.startsWith(`${NAME}.`));
    for (const other of new Set([...(await owners()), ...noted.map((key) => key.slice(NAME.length + 1))])) {
      if (other === name || other === DEVICE || !hasGone(noteOf(other)) || (await isOpenElsewhere(other)))
        continue;
      await deleteOwner(other);
      localStorage.removeItem(`${NAME}.${other}`);
    }
  };
  for (const seconds of [0, SECONDS_FOR_A_RELOAD + 1]) {
    setTimeout(() => deleteWhatClosedTabsLeft().catch(console.warn), 1000 * seconds);
  }
  return { name, isNew };
}

const hasGone = (note) =>
  !note || Date.now() - note.at > 1000 * (note.isClosed ? SECONDS_FOR_A_RELOAD : SECONDS_ASLEEP);
