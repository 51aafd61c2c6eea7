import { builtInNodes, builtInTransitions, defineNode, defineTransition, pin } from 'dollygrip/worker';
import { Vector3 } from 'three';
import { expect, it } from 'vitest';
import { boom, head, look, race } from '../../support/late/scenes.js';
import { metresOff, playTwins, worst } from '../../support/late/twins.js';
import { degreesBetween, metresBetween } from '../../support/scene.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const degreesOff = ({ pose, truth }) => degreesBetween(pose.quaternion, truth.quaternion);
const withOwn = (nodes, transitions = {}) => ({
  nodes: { ...builtInNodes, ...nodes },
  transitions: { ...builtInTransitions, ...transitions },
});

function roam(stage, time, dt) {
  const { hero, foe } = stage;
  hero.translateX(6 * dt).translateZ(-20 * dt);
  hero.rotateY(Math.sin(time * 2) * dt).rotateX(0.2 * dt);
  foe.position.set(7 * Math.cos(time), time, -9).add(hero.position);
  stage.look(90 * Math.sin(time * 4) * dt, 20 * Math.cos(time * 3) * dt);
  if (!stage.at(1.5)) return;
  foe.position.x += 40;
  hero.position.x += 40;
  hero.rotateY(1);
  stage.warp('hero');
  stage.warp('foe');
}

/** A number on a wire is as late as its pose. The gap between the targets changes by under 7 m/s, on three axes. */
const METRES = { distanceBetween: 7 * (2 / 60) * Math.sqrt(3) };

/** Noise is as late as its pose: under 5 times its size a second, and the teleport turns its offset by a radian. */
const SWAY = 5 * (2 / 60);
METRES['noise'] = (SWAY + 1) * 0.02 * Math.sqrt(3);

/** A timed move coasts, and does not for the two frames after a teleport: it misses by its top speed over those. */
Object.assign(METRES, { glide: 0.6 * (2 / 60), rail: 1.001 * (2 / 60), spiral: 0.72 * (2 / 60) });
const DEGREES = { noise: SWAY * 2.2, rail: (1.001 / 4) * (180 / Math.PI) * (2 / 60), spiral: 10.3 * (2 / 60) };

/** Radians. The foe's bearing changes by under 7/9 a second, and a shot coasts on the 3/9 of that which its arm adds. */
const PARALLAX = (3 / 9) * (7 / 9) * (2 / 60);
METRES['shot'] = 3 * PARALLAX;
DEGREES['shot'] = (PARALLAX * 180) / Math.PI;

it.each(Object.entries(NODE_RIGS))('corrects %s to the inline pose', async (title, nodes) => {
  for (const seed of [1, 2, 3]) {
    const { frames, problems } = await playTwins({ cameras: { nodes }, move: roam, seconds: 3 }, 'stand-in', seed);
    const moving = frames.filter(({ pose }) => pose.frame > 1);
    expect(worst(moving, metresOff)).toBeLessThan(METRES[title] ?? 1e-6);
    expect(worst(moving, degreesOff)).toBeLessThan(DEGREES[title] ?? 1e-6);
    expect(problems).toEqual([]);
  }
});

const dolly = (hinted) =>
  defineNode({
    inputs: { target: pin.target() },
    state: { time: pin.number() },
    tick({ target, state }, pose, { dt, late }) {
      pose.position.copy(target.position).multiplyScalar(0.5).y += 3 * (state.time += dt);
      if (!hinted) return;
      late?.hold('position');
      late?.slide(target, 0.5);
      late?.drift(new Vector3(0, 3, 0));
    },
  });

it.each([
  [true, ({ hero, time }) => hero.position.multiplyScalar(0.5).add(new Vector3(0, 3 * time, 0))],
  [false, ({ pose }, frames) => frames[pose.frame - 1].truth.position],
])("brings a game's own node up to date only if it says how (%s)", async (hinted, expected) => {
  const cameras = { own: [{ node: 'dolly', target: { param: 'hero' } }] };
  const { frames } = await playTwins({ cameras, catalog: withOwn({ dolly: dolly(hinted) }), move: race });
  expect(worst(frames, (each) => metresBetween(each.pose.position, expected(each, frames)))).toBeLessThan(1e-9);
});

it.each([true, false])("moves a game's own blend on only if it is foreseeable (%s)", async (foreseeable) => {
  const hop = defineTransition({ foreseeable, blend: (_, pose, { t }) => void (pose.position.y += 8 * t * (1 - t)) });
  const { frames } = await playTwins({
    cameras: { from: [{ node: 'fixedPose', position: [0, 0, 0] }], to: [{ node: 'fixedPose', position: [6, 0, 0] }] },
    catalog: withOwn({}, { hop }),
    move: (stage) => stage.at(0.5) && stage.activate('to', { transition: { type: 'hop', duration: 1 } }),
    seconds: 2,
  });
  for (const { pose, frame, unaware } of frames) {
    const t = Math.min(Math.max(((foreseeable && !unaware ? frame : pose.frame) - 29) / 60, 0), 1);
    expect(metresBetween(pose.position, { x: 6 * t, y: 8 * t * (1 - t), z: 0 })).toBeLessThan(1e-9);
  }
});

it('holds a faulted camera still', async () => {
  const fuse = defineNode({
    inputs: { target: pin.target() },
    tick({ target }) {
      if (target.position.z < -50.1) throw new Error('blown');
    },
  });
  const { frames, problems } = await playTwins({
    cameras: { chase: [head(), look(), boom(), { node: 'fuse', target: { param: 'hero' } }] },
    catalog: withOwn({ fuse }),
    move: (stage, time) => (race(stage, time), stage.look(1, 0)),
    seconds: 2,
  });
  const faulted = frames.filter(({ pose }) => pose.frame > 60);
  const lastGood = frames[59].truth;
  expect(faulted.length).toBeGreaterThan(50);
  expect(worst(faulted, ({ pose }) => metresOff({ pose, truth: lastGood }))).toBe(0);
  expect(worst(faulted, ({ pose }) => degreesOff({ pose, truth: lastGood }))).toBeLessThan(1e-9);
  expect(problems.map(({ code }) => code)).toEqual(['node-failed']);
});
