// All that our scripts know of Streamlit's own page. A test fails if any of it goes.

export const MENU_LINKS = '[data-testid="stTopNavLink"], [data-testid="stSidebarNavLink"]';
const CLOSE_MENU =
  '[data-testid="stSidebar"][data-collapsed="false"] [data-testid="stSidebarCollapseButton"] button';

export function closeMenuAndScrollUp() {
  document.querySelector(CLOSE_MENU)?.click();
  document.querySelector(".stMain").scrollTo(0, 0);
}

// Light and dark are chosen in Streamlit's ⋮ menu.
export function followTheme() {
  const app = document.querySelector(".stApp");
  const follow = () => {
    const theme = getComputedStyle(app).colorScheme;
    if (document.documentElement.dataset.theme !== theme) document.documentElement.dataset.theme = theme;
  };
  new MutationObserver(follow).observe(app, { attributeFilter: ["class"] });
  follow();
}

export function whenDisconnected(listener) {
  const app = document.querySelector(".stApp");
  const check = () => app.dataset.testConnectionState === "PINGING_SERVER" && listener();
  new MutationObserver(check).observe(app, { attributeFilter: ["data-test-connection-state"] });
}

// The script has one export, whose name changes from build to build.
export const vegaEmbedLoader = (address) => async () => {
  const [load] = Object.values(await import(address));
  return (await load()).embed;
};
