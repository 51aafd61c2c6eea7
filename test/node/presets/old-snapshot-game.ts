// The game that `snapshot-v1-presets.json` was saved from: one view for each preset whose pose has extras.
import { sideScroller, topDown, vehicle } from 'dollygrip/presets';
import { Object3D } from 'three';

export const CAMERAS = { side: sideScroller({ pixelsPerUnit: 16 }), top: topDown(), car: vehicle() };
export const SAVED_AT = 130;

/** Returns a function that plays one frame, and gives the place and the rotation of each view. */
export function joinGame(cameras) {
  const hero = new Object3D();
  const target = cameras.track(hero, { key: 'hero' });
  return (frame) => {
    if (frame === 0)
      Object.keys(CAMERAS).forEach((name, i) =>
        (i ? cameras.addView() : cameras).activate(name, { params: { target } }),
      );
    hero.position.set(9 * Math.sin(frame / 40), 0.2 * Math.sin(frame / 9), 9 * Math.cos(frame / 40));
    hero.rotation.set(0.2 * Math.sin(frame / 30), frame / 40, 0.1);
    cameras.submit(1 / 60);
    return [cameras, ...cameras.addedViews].map((view) => view.read());
  };
}
