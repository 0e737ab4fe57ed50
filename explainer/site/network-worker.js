// network.js in a worker of its own. supplies.js is the other end, and hears of a failure as an error event.

import { featureMap, load } from "./network.js";

const JOBS = { load, featureMap };

self.onmessage = ({ data: [job, ...given], ports: [port] }) =>
  JOBS[job](...given).then((answer) => port.postMessage(answer), reportError);
