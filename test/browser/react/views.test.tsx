import * as R from 'dollygrip/react';
import { useState } from 'react';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { anglesOf } from '../../support/scene.js';
import { createStage, expectErrors, fixedAt, until } from './stage.js';

const Shot = ({ name, ...options }) => (R.useCamera(name, options), null);

test("the hooks below a SplitView act on its view, through a change of region and the provider's restart", async () => {
  const stage = await createStage();
  const camera = new PerspectiveCamera();
  const seen: any = { mounts: new Set() };
  function Seat() {
    seen.mounts.add(useState({})[0]);
    seen.view = R.useView();
    R.useCamera('head');
    seen.input = R.useCameraInput({ bindings: { turnLeft: ['KeyQ'] } });
    R.useModifier({ node: 'lens', inputs: { fov: 30 }, duration: 0 });
    R.usePose((pose) => (seen.x = pose.position.x));
    return null;
  }
  const head = { nodes: [{ node: 'lens', fov: 60 }, ...fixedAt(7).nodes, { node: 'lookInput', yaw: 0 }] };
  const show = (region, props = {}) =>
    stage.provide(
      <>
        <Shot name="main" />
        {region && (
          <R.SplitView region={region} camera={camera} draw={false}>
            <Seat />
          </R.SplitView>
        )}
      </>,
      { cameras: { head, main: { nodes: [...head.nodes, ...fixedAt(1).nodes] } }, ...props },
    );
  const settles = (expected) =>
    until(async () => {
      await stage.frame();
      expect(stage.errors).toEqual([]);
      expect([seen.x, camera.position.x, camera.fov, camera.aspect, seen.view?.alive]).toEqual(expected);
    });

  await show([0.5, 0, 0.5, 1]);
  await settles([7, 7, 30, 0.75, true]);
  expect(stage.cameras.addedViews).toEqual([seen.view]);
  expect(seen.input.options.region).toEqual([0.5, 0, 0.5, 1]);
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyQ' }));
  await stage.frame(0.25);
  window.dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyQ' }));
  const main = stage.store.getState().camera as PerspectiveCamera;
  expect([anglesOf(camera.quaternion)[0], main.position.x, main.quaternion.y, main.fov]).toEqual([
    expect.closeTo(45),
    1,
    0,
    60,
  ]);

  const [first, mounts] = [seen.view, seen.mounts.size];
  await show([0, 0, 1, 0.5]);
  await settles([7, 7, 30, 3, true]);
  expect(seen.view === first).toBe(true);
  await show([0, 0, 1, 0.5], { hangTimeout: 50 });
  await until(() => expect(seen.view === first).toBe(false));
  seen.x = 0;
  await settles([7, 7, 30, 3, true]);
  expect(seen.mounts.size).toBe(mounts);

  await show(null, { hangTimeout: 50 });
  await until(() => expect([stage.cameras.addedViews.length, seen.input.alive]).toEqual([0, false]));
  await stage.drawsFrom(1, 0, 0);
});

test('a bad region is thrown to the error boundary', async () => {
  expectErrors();
  const stage = await createStage();
  await stage.provide(<R.SplitView region={[0, 0, 300, 400]} />);
  await until(() => expect(stage.errors[0]?.message).toContain('SplitView: region: expected left, top, width'));
});

test.for([
  ['a slow frame counts in full', {}, false, 0.5, 0.5],
  ['a stall counts for a tenth of a second', {}, false, 30, 0.1],
  ['so does a short time in a hidden tab', {}, true, 0.8, 0.1],
  ["the game's own limit comes first", { maxDelta: 4 }, true, 30, 4],
] as const)('%s', async ([, props, hidden, delta, counted]) => {
  const stage = await createStage();
  await stage.provide(<Shot name="a" />, props);
  await stage.drawsFrom(1, 0, 0);
  stage.cameras.activate('b', { transition: { type: 'linear', duration: 10 } });
  if (hidden) document.dispatchEvent(new Event('visibilitychange'));
  await stage.frame(delta);
  await stage.frame(0.25);
  expect(stage.pictures.at(-1)!.x).toBeCloseTo(1 + (counted + 0.25) / 10, 6);
});
