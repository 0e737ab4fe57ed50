// The My work panel: saving, opening, keeping and forgetting all that the visitor has made.

import { chip, html } from "../views/common/dom.js";
import { uploadButton } from "../views/common/files.js";

const PICTURE = /\.(png|jpe?g|webp|rgb)$/;

export function myWorkPanel(visit) {
  const { keeper, settings } = visit;
  const sessions = [...visit.sessions.values()];
  const saved = new Set();
  const noteSaved = () => sessions.map(({ history }) => saved.add(history.present?.work));
  const hasUnsavedPictures = ({ history }) =>
    !saved.has(history.present?.work) && history.paths().some((path) => PICTURE.test(path));
  const isAtRisk = (session) =>
    session.isSendingUploads || (hasUnsavedPictures(session) && !keeper.isKept(session.page));

  const askFirst = (event) => {
    if (sessions.some(isAtRisk)) event.preventDefault();
  };
  addEventListener("beforeunload", askFirst, { signal: visit.signal });

  async function save() {
    await Promise.all(sessions.map((session) => session.flush()));
    if (await visit.stage.ask("save", {})) noteSaved();
  }

  async function open([file]) {
    const snapshots = await visit.stage.ask("open", { file });
    if (!snapshots) return;
    await Promise.all(
      Object.entries(snapshots).map(([page, snapshot]) => visit.add(page, { kind: "load-saved", snapshot })),
    );
    noteSaved();
    panel.hidePopover();
    const titles = Object.keys(snapshots).map((page) => settings.menu[page].title);
    visit.notices.say(
      "news",
      `Opened your work on ${titles.join(", ")}. Undo on a page brings back what was there.`,
    );
  }

  function forget() {
    if (!sessions.some(hasUnsavedPictures) || confirm("Your pictures are not saved. Forget them for good?"))
      visit.forget();
  }

  const keeps = html("input", {
    type: "checkbox",
    onchange: () => keeper.keepOnDevice(keeps.checked, sessions),
  });
  const showChoice = () => {
    keeps.checked = keeper.keepsOnDevice;
  };
  const python = { complain: (text) => visit.complain(text) };
  const caption = (text) => html("p.caption", text);
  const panel = html(
    "div.host-panel",
    { popover: "auto", ontoggle: showChoice },
    html(
      "div.stack",
      html("h3", "My work"),
      caption(
        "It is in this tab alone. It survives a reload or a lost connection, and goes when the tab closes.",
      ),
      html(
        "div.row",
        chip("Save my work", save, { class: "chip primary" }),
        uploadButton(
          "Open saved work",
          { accept: ".zip", mostMegabytes: settings.mostWorkMegabytes + 4 },
          python,
          open,
        ),
      ),
      html("label.row", keeps, "Keep on this device"),
      caption("Whoever next uses this browser can then open it."),
      chip("Forget my work", forget),
    ),
  );
  return panel;
}
