export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The mean without the lowest and the highest `share` of the values. */
export function trimmedMean(values: number[], share: number): number {
  const cut = Math.floor(values.length * share);
  const kept = values.toSorted((a, b) => a - b).slice(cut, values.length - cut);
  return sum(kept) / kept.length;
}

/** The least value that this share of them do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
