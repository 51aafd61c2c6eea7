import { expect, it } from 'vitest';
import { boom, head, look, race } from '../../support/late/scenes.js';
import { metresOff, pixelsOff, playTwins, worst } from '../../support/late/twins.js';

const UNEVEN = [0.012, 0.024, 0.016, 0.02, 0.01];
const target = { param: 'target' };
const patches = {
  kick: {
    nodes: [{ node: 'offset', position: [0.3, 0.1, 0.4], rotation: [2, 5, 8], fov: -8 }],
    fadeIn: 0.3,
    fadeOut: 0.4,
  },
  back: { nodes: [{ node: 'offset', position: [1, 0, 2] }] },
  glance: { params: { target: { type: 'target' } }, nodes: [{ node: 'lookAt', target }], fadeIn: 0.6, fadeOut: 0.6 },
};
const chase = [{ node: 'lens', fov: 50 }, head(), look(), boom()];
const map = [look({ pitch: -55 }), { node: 'pan', point: [0, 0, 0], distance: 30 }];

const sway = (stage, time, dt) => stage.look(200 * Math.cos(time * 3) * dt, 60 * Math.cos(time * 5) * dt);
const raceAndSway = (stage, time, dt) => (race(stage, time), sway(stage, time, dt));

/** Starts a layer at 0.5 s, and removes it at 1.5 s. */
const scene = (nodes, start, move = raceAndSway, rest = {}) => ({
  cameras: { main: nodes, other: [head(0.05), look({ yaw: 70 }), boom(9)] },
  patches,
  seconds: 2.5,
  ...rest,
  move(stage, time, dt) {
    move(stage, time, dt);
    if (stage.at(0.5)) stage.each((service, targets) => start(service, targets, stage));
    if (stage.at(1.5)) stage.each((service) => service.layers.forEach((layer) => layer.remove()));
  },
});
const modify = (node, inputs) => (service) => service.addModifier({ node, inputs, duration: 0.4 });
const kick = (service) => service.addPatch('kick');
const blending = (context) => (stage, time, dt) => {
  raceAndSway(stage, time, dt);
  if (stage.at(0.4)) stage.activate('other', { context, transition: { type: 'smooth', duration: 1.5 } });
};
const wall = { type: 'box', position: [0, 5, 4], size: [400, 10, 1] };
const side = { type: 'box', position: [3, 5, 0], size: [1, 10, 400] };

const SCENES = {
  'a modifier on the lens': scene(chase, modify('lens', { fov: 75 })),
  'a modifier on the lens, at uneven frame times': scene(chase, modify('lens', { fov: 75 }), undefined, {
    dts: UNEVEN,
  }),
  'a modifier on the boom': scene(chase, modify('boom', { offset: [1, 0, 2.5] })),
  'a modifier on a damped offset': scene(chase, modify('follow', { offset: [1, 2.5, 0] })),
  'a modifier on an input that was not given': scene(
    [{ node: 'lens' }, ...chase.slice(1)],
    modify('lens', { fov: 75 }),
  ),
  'a modifier in a blend': scene(chase, modify('boom', { offset: [1, 0, 2.5] }), blending('gameplay')),
  'a patch': scene(chase, kick),
  'a patch, at uneven frame times': scene(chase, kick, undefined, { dts: UNEVEN }),
  'a patch in a blend': scene(chase, kick, blending('gameplay')),
  'a patch behind a reference': scene(chase, kick, blending('cutscene')),
  'a patch that aims': scene(chase, (service, { hero }) => service.addPatch('glance', { params: { target: hero } })),
  'a patch against a wall': scene([...chase, { node: 'collisionPush' }], kick, sway, { colliders: [wall] }),
  'a patch in a corner': scene([...chase, { node: 'collisionPush' }], kick, sway, { colliders: [wall, side] }),
  'a long patch in a corner': scene(
    [...chase, { node: 'collisionPush' }],
    (service) => service.addPatch('back'),
    sway,
    { colliders: [wall, side] },
  ),
  'a modifier in a corner': scene(
    [...chase, { node: 'collisionPush' }],
    modify('boom', { offset: [1, 0, 2.5] }),
    sway,
    { colliders: [wall, side] },
  ),
  'an offset node': scene([...chase, patches.kick.nodes[0]], () => {}),
  'a turn': scene(chase, (service) => service.turnTo({ by: [120, -20] }, { duration: 0.6 }), sway),
  'a damped turn': scene([head(), look({ halfLife: 0.05 }), boom()], (service) => service.turnTo([120, -30]), sway),
  'a step round a map': scene(
    map,
    (service) => service.turnTo({ by: [45, 0] }, { duration: 0.35 }),
    () => {},
  ),
  'a move over a map': scene(
    map,
    (service) => service.moveTo([12, 0, -8], { duration: 0.4 }),
    () => {},
  ),
};

/** Bounds in pixels and metres where a fade and a fast mouse multiply, which a sum of the two leaves out. */
const ROUGH = {
  'a modifier in a blend': [5, 0.05],
  'a modifier in a corner': [12, 0.1],
  'a patch in a blend': [3, 0.01],
  'a patch that aims': [9, 0.01],
  'a turn': [3, 0.01],
};

it.each(Object.entries(SCENES))('late poses stay true through %s', async (name, each) => {
  const { frames, problems } = await playTwins(each);
  // A call shows when its pose does, as an activation does.
  const aware = frames.filter(({ unaware, pose, frame }) => {
    const unseen = (moment) => frames[frame - 1].time >= moment - 1e-9 && frames[pose.frame - 1].time < moment - 1e-9;
    return !unaware && !unseen(0.5) && !unseen(1.5);
  });
  const [pixels, metres] = ROUGH[name] ?? [1, 0.01];
  expect(worst(aware, pixelsOff)).toBeLessThan(pixels);
  expect(worst(aware, metresOff)).toBeLessThan(metres);
  expect(worst(aware, ({ pose, truth }) => Math.abs(pose.fov - truth.fov))).toBeLessThan(0.05);
  // Looking ahead changes nothing in what the worker evaluates.
  for (const { pose, truth } of frames.filter(({ late }) => late === 0))
    expect([pose.position, pose.quaternion, pose.fov]).toEqual([truth.position, truth.quaternion, truth.fov]);
  expect(aware.filter(({ late }) => late > 0).length).toBeGreaterThan(frames.length / 3);
  expect(problems).toEqual([]);
});
