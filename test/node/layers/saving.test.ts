import { expect, it } from 'vitest';
import { createScene, DT } from '../../support/scene.js';
import { expectToSurvive } from '../directing/survives.js';
import { createStage, fixedAt, linear, orbit } from './stage.js';

const target = { param: 'target' };
const patches = {
  kick: {
    params: { by: { type: 'rotation', default: [1, 4, 0] } },
    nodes: [{ node: 'offset', position: [0, 0, 0.5], rotation: { param: 'by' } }, { node: 'noise' }],
    fadeIn: 0.25,
  },
  glance: { params: { target: { type: 'target' } }, nodes: [{ node: 'lookAt', target, halfLife: 0.2 }], fadeOut: 0.4 },
};
const options = {
  contexts: ['gameplay', 'cutscene', 'menu'],
  clocks: { menu: 'real' },
  cameras: {
    chase: orbit([0.5, 0, 4], [{ node: 'collisionPush' }], { halfLife: 0.05 }),
    tower: fixedAt([3, 5, 2]),
    map: { nodes: [{ node: 'lookInput', pitch: -50 }, { node: 'pan' }] },
  },
  patches,
};
const find = (view, name) => view.layers.find((layer) => layer.name === name);

it('layers survive a snapshot and a replay, from any moment of their fades', () =>
  expectToSurvive({
    options,
    colliders: [{ type: 'box', size: [40, 40, 1], position: [0, 0, 5] }],
    frames: 90,
    saveAt: [1, 4, 13, 22, 31, 44, 52, 63, 72],
    start({ cameras, target: hero }) {
      cameras.activate('chase', { params: { hero } });
      cameras.addView().activate('map');
      cameras.addModifier({ node: 'lens', inputs: { fov: 70 }, tags: ['play'], duration: 0.5 });
    },
    play({ cameras, hero: object, target: hero }, frame) {
      const [second] = cameras.addedViews;
      object.position.x = frame / 10 + (frame >= 70 ? 30 : 0);
      cameras.look(0.3, -0.1);
      const calls = {
        3: () => cameras.addPatch('kick'),
        5: () => second.moveTo([9, 0, -4], { duration: 1 }),
        8: () => cameras.turnTo([40, 10]),
        10: () => cameras.addModifier({ node: 'follow', inputs: { target: null, offset: [0, 1, 0] }, priority: 1 }),
        12: () => second.turnTo({ by: [90, 0] }),
        15: () => find(cameras, 'kick').set('by', [-2, 3, 1]),
        18: () => cameras.addModifier({ node: 'lens', inputs: { axis: 'horizontal', near: 0.2 }, duration: 0.6 }),
        20: () => find(cameras, 'follow').remove(),
        25: () => cameras.addPatch('glance', { params: { target: hero }, endOnCameraChange: true }),
        28: () => find(cameras, 'lens').remove(),
        30: () => second.turnTo(hero, { duration: 0.7 }),
        40: () => cameras.activate('tower', { context: 'menu', transition: linear(0.2), freezeSource: true }),
        42: () => cameras.addPatch('kick', { context: 'menu' }),
        50: () => cameras.pop({ transition: linear(0.3) }),
        60: () => cameras.activate('chase', { params: { hero }, transition: linear(0.3) }),
        62: () => cameras.resetPitch({ pitch: -15 }),
        70: () => hero.warp(),
        75: () => find(cameras, 'kick').remove(),
      };
      calls[frame]?.();
      return frame > 40 && frame < 50 ? [0, DT] : [DT];
    },
  }));

it('a restore ends the old handles, and lists the new ones on the view', async () => {
  const { cameras, step } = await createStage({ main: fixedAt([0, 0, 0]) }, patches);
  const kept = cameras.addModifier({ node: 'lens', inputs: { fov: 70 }, duration: 0 });
  const fading = cameras.addPatch('kick', { fadeIn: 0 });
  step();
  fading.remove();
  step();
  const snapshot = await cameras.snapshot();
  const later = cameras.addModifier({ node: 'lens', inputs: { fov: 20 }, duration: 0 });
  step();
  await cameras.restore(snapshot);
  expect(step().fov).toBe(70);
  expect([kept.alive, later.alive]).toEqual([false, false]);
  expect(cameras.layers).toMatchObject([{ kind: 'modifier', name: 'lens', alive: true }]);
  cameras.layers[0].remove();
  expect(step().fov).toBe(50);
});

it.each([
  ['kind', 'filter', 'layers[0].kind: expected "modifier", "patch" or "action"'],
  ['name', 'lense', 'layers[0]: there is no modifier "lense"'],
  ['params', { fov: 500 }, 'layers[0].params.fov: expected a finite number'],
  ['settings', { duration: -1 }, 'layers[0].settings.duration'],
  ['age', -1, 'its age and its end must be 0 or more'],
  ['progress', [], 'layers[0].progress: expected 4 numbers'],
])('a snapshot with a bad %s in a layer is refused, and changes nothing', async (key, value, message) => {
  const { cameras, step } = await createScene({ cameras: { main: fixedAt([0, 0, 0]) } });
  cameras.activate('main');
  const modifier = cameras.addModifier({ node: 'lens', inputs: { fov: 70 }, duration: 0 });
  step();
  const snapshot = await cameras.snapshot();
  snapshot.views[0].layers[0][key] = value;
  await expect(cameras.restore(snapshot)).rejects.toThrow(message);
  expect([step().fov, modifier.alive]).toEqual([70, true]);
});
