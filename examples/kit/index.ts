// What the example games share.
export { addDaylight } from './daylight.js';
export { element, show, showFailure, write } from './hud.js';
export type { Keys } from './keys.js';
export { createRandom, type Random } from './random.js';
export { ball, box, cone, copies, cylinder, part, type Part, type Placement, type Triple } from './shapes.js';
export { listenForTaps } from './taps.js';
export { addTouchControls, followDevice, playsByTouch } from './touch.js';
export { createStage, type Region, type Stage } from './stage.js';
