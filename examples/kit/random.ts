/** Gives a number from `min` up to `max`. */
export type Random = (min: number, max: number) => number;

/** The Park-Miller generator. `seed` is a positive integer. */
export function createRandom(seed: number): Random {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return (min, max) => {
    state = (state * 48271) % modulus;
    return min + (state / modulus) * (max - min);
  };
}
