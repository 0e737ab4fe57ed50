// network.js in a worker of its own. network-calls.js is the other end.

import { Unfixable } from "./files.js";
import { JOBS } from "./network.js";

const serve = ({ data: [job, buffers], ports: [port] }) =>
  JOBS[job](buffers, (...progress) => port.postMessage({ progress })).then(
    (answer) => port.postMessage({ answer }, answer),
    (error) =>
      error instanceof Unfixable ? port.postMessage({ refusal: error.message }) : reportError(error),
  );

self.onmessage = ({ ports: [calls] }) => {
  calls.onmessage = serve;
};
