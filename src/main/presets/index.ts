// The entry point `dollygrip/presets`: functions that return ready-made camera definitions.

export * from './first-person.js';
export * from './free-fly.js';
export * from './lock-on.js';
export * from './orbit-viewer.js';
export * from './shoulder-aim.js';
export * from './side-scroller.js';
export * from './strategy.js';
export * from './third-person.js';
export * from './top-down.js';
export * from './vehicle.js';
