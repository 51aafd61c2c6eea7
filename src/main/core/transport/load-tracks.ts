/** The engine's own curves, so that the inspector draws a rail just where a camera rides. */
export function loadTracks(): Promise<typeof import('../../../worker/maths/paths/track.js')> {
  return import('../../../worker/maths/paths/track.js');
}
