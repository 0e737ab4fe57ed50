// The My work panel: saving, opening, keeping and forgetting all that the visitor has made.

import { chip, html, put, set } from "../views/common/dom.js";
import { saveFile, uploadButton } from "../views/common/files.js";
import { counted } from "../views/common/format.js";
import { whatItHolds } from "./records.js";
import { savedFiles, zipOf } from "./saved-zip.js";
import { SharedFile } from "./wire.js";

const MS_TO_WAIT_FOR_EDITS = 3000;
const MOST_NAMED = 8;
const KEPT = "It is kept until you forget it, and whoever uses this browser can open it.";
const MAY_BE_CLEARED =
  " A browser may still clear it, as Safari does after a week away, so save what matters.";
const NOT_KEPT = "It is in this tab alone. It survives a reload, and goes when the tab closes.";
const KEPT_BEFORE = " What was kept before is listed below, and stays until you forget it.";

const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function myWorkPanel(visit) {
  const { keeper, leaving, settings } = visit;
  const { sessions } = keeper;
  const titleOf = (page) => settings.menu[page].title;
  const holdings = (record) => whatItHolds(record) || "changes that were not yet sent";
  const others = async () =>
    (await keeper.others().catch(() => [])).filter(({ page }) => page in settings.menu);
  const inThisTab = () =>
    sessions.map(({ page, history }) => [titleOf(page), whatItHolds(history)]).filter(([, what]) => what);

  async function save() {
    const patience = new Promise((done) =>
      setTimeout(done, visit.connection.isDown ? 0 : MS_TO_WAIT_FOR_EDITS),
    );
    const editing = sessions.filter(({ changes }) => changes.length);
    await Promise.race([Promise.all(editing.map((session) => session.flush())), patience]);
    const waiting = sessions.flatMap(({ changes }) => changes).length;
    const files = savedFiles(sessions);
    if (files.reduce((sum, [, blob]) => sum + blob.size, 0) > settings.mostWorkMegabytes * 2 ** 20) {
      const limit = `${settings.mostWorkMegabytes} MB`;
      return visit.complain(`Your work is over ${limit}, too much to open again. Remove some of it.`);
    }
    const progress = visit.progress();
    try {
      const zip = await zipOf(files, (fraction) => progress.show(fraction, "Saving"));
      saveFile({
        name: "logits-to-labels.zip",
        file: Object.assign(new SharedFile("", zip), { type: zip.type }),
      });
    } catch (error) {
      console.error(error);
      return visit.complain("The browser could not make the file. Close other tabs, and try again.");
    } finally {
      progress.remove();
    }
    // The file has only the present, so work that is behind Undo or Redo is still unsaved.
    for (const session of sessions) if (session.history.present?.made.length) leaving.noteSaved(session);
    if (waiting)
      visit.complain(`The file lacks ${counted(waiting, "change")} that Python has not yet answered.`);
  }

  async function openZip([file]) {
    const snapshots = await leaving.protect(visit.stage.ask("open", { file }), `Opening “${file.name}”`);
    if (!snapshots) return;
    const load = ([page, snapshot]) => {
      const session = visit.sessions.get(page);
      const first = async () => {
        const hadUnsavedWork = leaving.hasUnsavedWork(session);
        (await session.history.prepare(snapshot))({ name: "opening saved work", keepsRedo: true });
        session.history.changedAt = Date.now();
        if (!hadUnsavedWork) leaving.noteSaved(session);
      };
      return visit.add(page, { kind: "show", first });
    };
    await Promise.all(Object.entries(snapshots).map(load));
    panel.hidePopover();
    const titles = Object.keys(snapshots).map(titleOf).join(", ");
    visit.notices.say("news", `Opened your work on ${titles}. Undo on a page brings back what was there.`);
  }

  async function openOther(record) {
    const { page } = record;
    panel.hidePopover();
    await visit.add(page, {
      kind: "show",
      first: () => keeper.continueFrom(record, visit.sessions.get(page)),
    });
    if (visit.stage.session.page !== page) visit.follow(new URL(settings.menu[page].path, visit.host.site));
  }

  async function forgetOther(record) {
    if (!confirm(`Forget this for good?\n\n${titleOf(record.page)}: ${holdings(record)}`)) return;
    await keeper.forgetOne(record);
    await draw();
  }

  async function forget() {
    const kept = (await others()).map((record) => [
      titleOf(record.page),
      `${holdings(record)} (${when(record.changedAt)})`,
    ]);
    const all = [...inThisTab(), ...kept].map(([title, what]) => `${title}: ${what}`);
    const lines =
      all.length > MOST_NAMED ? [...all.slice(0, MOST_NAMED), `and ${all.length - MOST_NAMED} more`] : all;
    if (!all.length || confirm(`Forget all of this for good?\n\n${lines.join("\n")}`)) visit.forget();
  }

  const line = (title, what, ...more) => html("li", html("span", html("b", title), `: ${what}`, ...more));
  function otherLine(record) {
    const name = `${titleOf(record.page)}: ${holdings(record)}`;
    const item = line(titleOf(record.page), holdings(record), html("time.caption", when(record.changedAt)));
    item.append(
      chip("Open", () => openOther(record), { "aria-label": `Open ${name}` }),
      chip("Forget", () => forgetOther(record), { "aria-label": `Forget ${name}` }),
    );
    return item;
  }

  const own = html("ul.work-list", { "aria-label": "In this tab" });
  const keeps = html("input", { type: "checkbox", onchange: () => keeper.choose(keeps.checked).then(draw) });
  const promise = html("p.caption");
  const otherList = html("ul.work-list", { "aria-label": "Other work on this device" });
  const otherSection = html("section", { hidden: true }, html("h4", "Other work on this device"), otherList);

  async function draw() {
    const lines = inThisTab().map((each) => line(...each));
    put(
      own,
      lines.length ? lines : html("li.caption", "Pictures, tables, models and answers will be listed here."),
    );
    keeps.checked = keeper.keeps === true;
    put(promise, keeper.keeps ? KEPT : NOT_KEPT);
    const [records, isPersisted] = await Promise.all([
      others(),
      navigator.storage?.persisted?.().catch(() => false),
    ]);
    if (keeper.keeps && !isPersisted) put(promise, KEPT + MAY_BE_CLEARED);
    if (!keeper.keeps && records.length) put(promise, NOT_KEPT + KEPT_BEFORE);
    put(otherList, records.map(otherLine));
    set(otherSection, { hidden: !records.length });
  }

  const python = { complain: (text) => visit.complain(text) };
  const zips = { accept: ".zip", mostMegabytes: settings.mostWorkMegabytes + 4 };
  const panel = html(
    "div.host-panel.my-work",
    { popover: "auto", onbeforetoggle: ({ newState }) => newState === "open" && draw() },
    html(
      "div.stack",
      html("h3", "My work"),
      own,
      html(
        "div.row",
        chip("Save my work", save, { class: "chip primary" }),
        uploadButton("Open saved work", zips, python, openZip),
      ),
      html("section", html("label.row", keeps, "Keep on this device"), promise),
      otherSection,
      html("section", chip("Forget my work", forget)),
    ),
  );
  return panel;
}
