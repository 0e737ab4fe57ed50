// Arithmetic that JavaScript lacks.

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const sigmoid = (logit) => 1 / (1 + Math.exp(-logit));
