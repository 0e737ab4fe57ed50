// What closing or reloading the tab would lose: it asks first where a browser lets it, and says so afterwards.

import { counted } from "../views/common/format.js";
import { stepsWithWork } from "./records.js";

export class Leaving {
  #underWay = new Map(); // for each piece of slow work, its name
  #savedSteps = new Set();
  #isReloading = false;

  constructor(visit) {
    this.visit = visit;
    const askFirst = (event) => {
      if (!this.#isReloading && this.#wouldClosingLose()) event.preventDefault();
    };
    addEventListener("beforeunload", askFirst, { signal: visit.signal });
  }

  // For work that no record holds until `promise` settles. `name` begins a sentence.
  protect = (promise, name = "An upload") => {
    this.#underWay.set(promise, name);
    this.noteUnfinished();
    const finish = () => this.#underWay.delete(promise) && this.noteUnfinished();
    promise.then(finish, finish);
    return promise;
  };

  // An upload is on screen a moment before its record holds it.
  protectUntilStored(session) {
    const { keeper, settings } = this.visit;
    if (keeper.lacksFilesOf(session))
      this.protect(keeper.save(session), `Your last change on ${settings.menu[session.page].title}`);
  }

  noteUnfinished() {
    const { tab } = this.visit.keeper;
    if (tab) tab.unfinished = this.#unfinished();
  }

  // The present history is in a zip, or came from one.
  noteSaved(session) {
    for (const { step } of stepsWithWork(session.history)) this.#savedSteps.add(step);
  }

  async reloadIfNothingIsLost() {
    const { keeper } = this.visit;
    await keeper.written();
    const isStored = (session) => keeper.tab && !keeper.hasFailed(session);
    const survives = (session) => isStored(session) || !(this.hasUnsavedWork(session) || session.hasEdits);
    if (this.#isReloading || this.#unfinished().length || !keeper.sessions.every(survives)) return;
    this.#isReloading = true;
    location.reload();
  }

  hasUnsavedWork({ history }) {
    return history.changedAt > 0 && stepsWithWork(history).some(({ step }) => !this.#savedSteps.has(step));
  }

  #wouldClosingLose() {
    const { keeper } = this.visit;
    const isKept = (session) => keeper.keeps && !keeper.hasFailed(session) && !keeper.lacksFilesOf(session);
    const isAtRisk = (session) =>
      (this.hasUnsavedWork(session) || session.uploads.length) && !isKept(session);
    return this.#unfinished().length > 0 || keeper.sessions.some(isAtRisk);
  }

  #unfinished() {
    const { connection, keeper } = this.visit;
    // Uploads that wait for the connection are in their record.
    const uploads = connection.isDown ? [] : keeper.sessions.flatMap((session) => session.uploads);
    if (this.#underWay.size || !uploads.length) return [...new Set(this.#underWay.values())];
    return [
      `Your upload of ${uploads.length === 1 ? `“${uploads[0].name}”` : counted(uploads.length, "file")}`,
    ];
  }
}
