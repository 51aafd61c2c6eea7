/**
 * The context in which the editor plays a preview. Every service has it without listing it, so a preview displaces
 * nothing of the game's. It runs on real time, and it gives way as soon as the game pushes or pops a context.
 */
export const PREVIEW_CONTEXT = '(preview)';
