import * as all from './all.js';

/** Every built-in node, by name. Spread it first, so that a game's own names shadow these. */
export const builtInNodes = { ...all };
