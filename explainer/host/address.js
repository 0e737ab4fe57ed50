// The address bar: a page's link, and beside it the two parameters that belong to the host.

const HOST_PARAMETERS = /^(present|embed|embed_options)(=|$)/;
// Servers refuse addresses of about 8,000 characters. Without its link, a reload opens the page as it was left.
const LONGEST_LINK = 7000;
const pairs = () => location.search.slice(1).split("&").filter(Boolean);
const parameter = (name) => new URLSearchParams(location.search).get(name);

export const fitsInAddress = (link) => link.length <= LONGEST_LINK;
export const isEmbedded = parameter("embed") === "true";
export const asksToPresent = () => parameter("present") === "1";

// Null for a bare address from the menu or a keyboard, which means "as I left it".
export function linkInAddress() {
  const link = pairs()
    .filter((pair) => !HOST_PARAMETERS.test(pair))
    .join("&");
  return link || (history.state?.isExact ? "" : null);
}

export function writeAddress(link, { isPresenting, isNewEntry }) {
  const isExact = fitsInAddress(link);
  const embedding = pairs().filter((pair) => /^embed(_options)?=/.test(pair));
  const query = [isExact && link, isPresenting && "present=1", ...embedding].filter(Boolean).join("&");
  const search = query && `?${query}`;
  if (search === location.search && history.state?.isExact === isExact) return;
  history[isNewEntry ? "pushState" : "replaceState"]({ isExact }, "", location.pathname + search);
}
