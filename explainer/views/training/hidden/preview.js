// The browser's preview of models/hidden_layer.py. It only applies a network: Python trains it.

import { sigmoid } from "../../common/maths.js";
import { logitAt, partWay } from "../field/geometry.js";
import { judged } from "../field/preview.js";

// A row holds each unit's line and weight out, and then the last bias.
function networkOf(row) {
  const units = Array.from({ length: (row.length - 1) / 4 }, (_, at) => ({
    line: row.slice(4 * at, 4 * at + 3),
    weightOut: row[4 * at + 3],
  }));
  return { units, bias: row.at(-1) };
}

// Returns a function that gives the network at any step, or between two.
export function networksIn({ run, units }) {
  const [numbers, length] = [new Float64Array(run.bytes), 4 * units + 1];
  const rows = Array.from({ length: numbers.length / length }, (_, step) => [
    ...numbers.subarray(step * length, (step + 1) * length),
  ]);
  return (position) => networkOf(partWay(rows, position));
}

export const featuresOf = ({ units }, point) => units.map(({ line }) => sigmoid(logitAt(line, point)));

export const logitOf = ({ units, bias }, point) =>
  units.reduce((total, { line, weightOut }) => total + weightOut * sigmoid(logitAt(line, point)), bias);

export function previewOfNetwork(network, figures) {
  const logits = figures.map(({ inputs }) => logitOf(network, inputs));
  return { ...judged(logits, figures), features: figures.map(({ inputs }) => featuresOf(network, inputs)) };
}
