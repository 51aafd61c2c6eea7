// The entry point `dollygrip/inspector`, an in-game panel that shows and tunes the cameras.

export { createInspector, type Inspector, type InspectorOptions } from './create-inspector.js';
