/** Why a new picture is wanted: the user has moved something, the game has, or nothing is known to have changed. */
export type Need = 'user' | 'game' | 'none';

/** For each need: the least milliseconds from one picture to the next, and the most of the time that pictures take. */
const PACES: Record<Need, [interval: number, share: number]> = {
  user: [15, 0.7],
  game: [30, 0.25],
  none: [1000, 0.05],
};

/** The user is kept waiting for no more milliseconds than this. */
const USER_WAIT = 100;

/** Returns the milliseconds to wait after a picture that took `cost` of them, so that a slow GPU is left to the game. */
export function restAfter(cost: number, need: Need): number {
  const [interval, share] = PACES[need];
  const rest = Math.max(interval, cost / share) - cost;
  return need === 'user' ? Math.min(rest, USER_WAIT) : rest;
}
