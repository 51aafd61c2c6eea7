import { builtInNodes, builtInTransitions, defineTransition, pin } from 'dollygrip/worker';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { fixed } from '../../support/rig.js';
import { createScene } from '../../support/scene.js';
import { block } from '../collision/world.js';

/** Shows the x of the transition that it wraps at `at` seconds, that moment's weight as z, and the present y. */
const peek = defineTransition({
  inputs: { inner: pin.transition(), at: pin.number() },
  blend({ inner, at }, pose, step) {
    inner.blend(pose, step);
    const { y } = pose.position;
    const moment = { elapsed: at, weight: 0 };
    inner.preview(pose, step, moment);
    pose.position.y = y;
    pose.position.z = moment.weight;
  },
});

/** Counts its frames in three kinds of state, and shows the sum as y. */
const counting = defineTransition({
  state: { number: pin.number(), vector: pin.vec3(), text: pin.string() },
  blend({ state }, pose) {
    pose.position.y = ++state.number + ++state.vector.x + (state.text += '.').length;
  },
});

const hop = defineTransition({ blend: (_, pose, { t }) => void (pose.position.y += 24 * t * (1 - t)) });

async function blend(transition, colliders = []) {
  const scene = await createScene({
    inline: () => ({ nodes: builtInNodes, transitions: { ...builtInTransitions, peek, counting, hop } }),
    cameras: { west: { nodes: [fixed([-8, 0, 0])] }, east: { nodes: [fixed([8, 0, 0])] } },
  });
  for (const { shape } of colliders) await scene.cameras.addCollider(shape);
  scene.cameras.activate('west');
  scene.step(0);
  scene.cameras.activate('east', { transition: { duration: 1, ...transition } });
  const places = Array.from({ length: 7 }, () => new Vector3().copy(scene.step(0.125).position));
  expect(scene.eventsOf('error')).toEqual([]);
  return places;
}

it.each([
  ['the default', undefined, 0.25],
  ['a built-in one', { type: 'ease' }, 0.125],
  ['one that wraps another', { type: 'keepComposition', inner: { type: 'cubic' } }, 0.0625],
])('previews another moment of %s, before it and after it', async (_, inner, weight) => {
  for (const { x, z } of await blend({ type: 'peek', inner, at: 0.25 }))
    expect([x, z]).toEqual([-8 + 16 * weight, weight]);
});

it.each([
  ['directly', { type: 'counting' }],
  ['through a wrapper that previews too', { type: 'peek', inner: { type: 'counting' } }],
])('undoes what a transition does to its state when it is previewed %s', async (_, inner) => {
  const places = await blend({ type: 'peek', inner, at: 0.5 });
  expect(places.map(({ y }) => y)).toEqual([3, 6, 9, 12, 15, 18, 21]);
});

it("steers a game's own transition round what is on that transition's route", async () => {
  const beam = block([-1, 5, -0.5], [1, 7, 0.5]);
  const wrapped = { type: 'avoidObstacles', inner: { type: 'hop' } };
  const nearest = (places) => Math.min(...places.map((place) => beam.box.distanceToPoint(place)));
  expect(nearest(await blend(wrapped))).toBe(0);
  expect(nearest(await blend(wrapped, [beam]))).toBeGreaterThan(0.48);
});
