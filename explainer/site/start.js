// Runs before all else, and says why if the rest cannot. So it is no module, and its syntax is an old one.
// It keeps its address from one build to the next, where a page from an earlier build can still find it.

(() => {
  const MS_BETWEEN_TRIES = 1000;
  const MS_BETWEEN_RELOADS = 10000;
  const root = document.documentElement;
  const folder = document.currentScript.dataset.folder;
  const build = folder.split("/").pop();
  const openedAt = location.href;
  const page = openedAt.split(/[?#]/)[0];

  // Before anything is drawn, so that a dark page does not flash white.
  root.dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    root.dataset.theme = sessionStorage.getItem("logits-to-labels.theme") || root.dataset.theme;
  } catch (_blocked) {
    // A frame on another site may have no storage.
  }

  function say(text) {
    if (document.readyState === "loading") return addEventListener("DOMContentLoaded", () => say(text));
    const line = document.querySelector("main > .site-problem") || document.createElement("p");
    line.className = "site-problem";
    line.setAttribute("role", "alert");
    line.textContent = text;
    document.querySelector("main").prepend(line);
  }

  function whyItCannotRun() {
    if (location.protocol === "file:")
      return "This site cannot run from a file. Run “python -m http.server” in its folder, and open the address that it prints.";
    if (self.origin === "null")
      return "This frame’s sandbox stops the page from loading its files. Add allow-same-origin to the sandbox, or open the page in its own tab.";
    if (!("popover" in HTMLElement.prototype && self.DecompressionStream && CSS.supports("selector(&)")))
      return "This browser is too old for this page. Update it to Safari 17.4, Chrome or Edge 120, or Firefox 128, or a later one.";
  }

  // Never twice in quick succession, so that a server which keeps failing does not make the page flicker.
  function reload() {
    const [navigation] = performance.getEntriesByType("navigation");
    const hasJustOpened = performance.now() < MS_BETWEEN_RELOADS;
    if (hasJustOpened && navigation && navigation.type === "reload") return false;
    // The old build may have put its own first step in the address, and a frame should open as it was written.
    if (hasJustOpened && self !== top) history.replaceState(null, "", openedAt);
    location.reload();
    return true;
  }

  // A browser may show a page that it kept, whose files a newer build has deleted.
  // Gives whether the page is being reloaded, and fails if the server cannot be reached.
  const moveToNewBuild = () =>
    fetch(page, { cache: "no-cache" })
      .then((response) => response.text())
      .then((html) => html.includes("data-folder=") && !html.includes(build) && reload());

  const failedFiles = new Set();

  // A browser does not say why a file failed, so they are fetched again. If they come now, it was a drop.
  function explainFailedStart() {
    const hasWrongType = ({ url, headers }) =>
      url.endsWith(".js") && !/script/.test(headers.get("Content-Type"));
    const explain = (responses) => {
      if (responses.some(({ status }) => status >= 500)) throw new Error("The server is busy.");
      if (responses.some(({ ok }) => !ok))
        return say("Part of this site is missing. Copy its whole folder to the server again.");
      if (responses.some(hasWrongType))
        return say("This site’s server must send .js files with the type text/javascript.");
      if (!reload())
        say("Part of this page did not arrive. Reload it, or check that the whole site was copied.");
    };
    const fetchAgain = () => Promise.all([...failedFiles].map((file) => fetch(file, { cache: "no-cache" })));
    moveToNewBuild()
      .then((isMoving) => isMoving || fetchAgain().then(explain))
      .catch(() => {
        say("Waiting for the connection. The page will open by itself.");
        setTimeout(explainFailedStart, MS_BETWEEN_TRIES);
      });
  }

  const problem = whyItCannotRun();
  if (problem) {
    root.dataset.cannotRun = "";
    return say(problem);
  }
  const checkTheBuild = () => moveToNewBuild().catch(() => false);
  let hasFailed = false;
  const onFailure = () => {
    // Once there is a view, the visitor may be using it, and a reload is theirs to ask for.
    if ("drawn" in root.dataset) return checkTheBuild();
    if (!hasFailed) explainFailedStart();
    hasFailed = true;
  };
  const onFailedFile = ({ target }) => {
    if (!(target instanceof Element) || !target.matches("script, link:not([rel=icon])")) return;
    failedFiles.add(target.src || target.href);
    // A failed preload may do no harm, and Firefox reports some that did arrive.
    if (!target.matches("[rel$=preload]")) onFailure();
  };
  addEventListener("error", onFailedFile, true);
  addEventListener("part-missing", onFailure); // from parts.js
  addEventListener("load", checkTheBuild);
  self.checkTheBuild = checkTheBuild;
})();
