// The address bar: a page's link, and beside it the parameters that belong to the host.
// Both hosts read a link after the ? or after the #.

const HOST_PARAMETERS = /^(present|embed|embed_options)(=|$)/;
const EMBEDDING = /^embed(_options)?=/;
// Servers refuse addresses of about 8,000 characters. Without its link, a reload opens the page as it was left.
const LONGEST_LINK = 7000;
const pairsIn = (part) => part.slice(1).split("&").filter(Boolean);
const afterHash = () => pairsIn(location.hash).filter((pair) => pair.includes("=")); // a heading's name is no link
const pairs = () => [...pairsIn(location.search), ...afterHash()];
const parameter = (name) => new URLSearchParams(pairs().join("&")).get(name);
const linkOf = (some) => some.filter((pair) => !HOST_PARAMETERS.test(pair)).join("&");

let isAfterHash = false;

export const fitsInAddress = (link) => link.length <= LONGEST_LINK;
export const isEmbedded = parameter("embed") === "true";
export const asksToPresent = () => parameter("present") === "1";

// For the static site. A browser sends what follows the ? to the server, whose log would then hold the
// visitor's work. It never sends what follows the #.
export function keepLinksAfterHash() {
  isAfterHash = true;
  history.replaceState(history.state, "", addressWith(linkInAddress(), asksToPresent()));
}

// Null for a bare address from the menu or a keyboard, which means "as I left it".
export function linkInAddress() {
  // Course systems and mail programs add parameters of their own after the ?.
  const link = linkOf(afterHash()) || linkOf(pairsIn(location.search));
  return link || (history.state?.isExact ? "" : null);
}

export function writeAddress(link, { isPresenting, isNewEntry }) {
  const isExact = fitsInAddress(link);
  const address = addressWith(isExact && link, isPresenting);
  if (address === location.pathname + location.search + location.hash && history.state?.isExact === isExact)
    return;
  history[isNewEntry ? "pushState" : "replaceState"]({ isExact }, "", address);
}

function addressWith(link, isPresenting) {
  const state = [link, isPresenting && "present=1"];
  const embedding = pairs().filter((pair) => EMBEDDING.test(pair));
  const part = (sign, some) => (some.some(Boolean) ? sign + some.filter(Boolean).join("&") : "");
  const rest = isAfterHash ? part("?", embedding) + part("#", state) : part("?", [...state, ...embedding]);
  return location.pathname + rest;
}
