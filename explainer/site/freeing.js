// Gives back an ArrayBuffer's memory now, by sending it where nobody listens. Left to itself, Chromium lets
// some 60 MB of used ones pile up in each worker, which a small Chromebook cannot spare.
export function free(buffer) {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null, [buffer]);
  port2.close();
}
