import { replay } from 'dollygrip/replay';
import { Object3D } from 'three';
import { expect } from 'vitest';
import { copyPose, createScene } from '../../support/scene.js';

const picture = (pose) => {
  const { position, quaternion, fov } = copyPose(pose);
  return { position, quaternion, fov };
};

/**
 * Plays `frames` frames of a game. `start(game)` runs first, and `play(game, frame)` before each frame; it may return the
 * arguments of `submit`. From each frame in `saveAt`, a restored snapshot and a replay must give the same poses, bit for bit.
 */
export async function expectToSurvive({
  options,
  colliders = [],
  start,
  play,
  restored = (_game, _cameras) => {},
  frames,
  saveAt,
}) {
  async function open() {
    const { cameras, events } = await createScene(options);
    const hero = new Object3D();
    for (const collider of colliders) await cameras.addCollider(collider);
    const game = { cameras, events, hero, target: cameras.track(hero, { key: 'hero' }) };
    const run = (from, to) =>
      Array.from({ length: to - from }, (_, i) => {
        cameras.submit(...(play(game, from + i) ?? [1 / 60]));
        return [cameras, ...cameras.addedViews].map((view) => picture(view.read()));
      });
    return { game, run };
  }

  for (const at of saveAt) {
    const first = await open();
    start(first.game);
    first.run(0, at);
    const snapshot = JSON.stringify(await first.game.cameras.snapshot());
    const recorder = await first.game.cameras.record();
    const poses = first.run(at, frames);
    expect(new Set(poses.map((each) => JSON.stringify(each))).size).toBeGreaterThan(1);

    const second = await open();
    restored(second.game, await second.game.cameras.restore(snapshot));
    expect(second.run(at, frames), `restored at ${at}`).toEqual(poses);

    const played = await replay(JSON.stringify(recorder.stop()));
    const replayed = [];
    for await (const pose of played) replayed.push([pose, ...played.addedViews].map(picture));
    expect(replayed, `replayed from ${at}`).toEqual(poses);
    expect([...first.game.events, ...second.game.events].filter((event) => event.code)).toEqual([]);
  }
}
