import * as all from './all.js';

/** Every built-in transition, by name. Spread it first, so that a game's own names shadow these. */
export const builtInTransitions = { ...all };
