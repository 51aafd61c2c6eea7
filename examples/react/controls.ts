// The keeper's keys, and the touch controls that press them. The camera's controls come from `useCameraInput`.
import { createKeys, type Keys } from '../kit/keys.js';
import { addTouchControls } from '../kit/touch.js';

// The game reads no mouse button, so any canvas will do.
export const keys: Keys = createKeys(document.createElement('canvas'));

addTouchControls(keys, { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS', beyond: 'ShiftLeft' }, [
  { label: 'Map', code: 'KeyM' },
]);
