// The README's loop with default options, beside an inline twin that is given the same frames.
import { applyPose } from 'dollygrip';
import { thirdPerson } from 'dollygrip/presets';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { createScene, DT } from '../support/scene.js';

/** A loaded test machine can keep a worker from running for longer than the default wait. */
const PATIENT = 10_000;

const OPTIONS = {
  cameras: {
    chase: thirdPerson(),
    far: { nodes: [{ node: 'fixedPose', position: [70, 40, 70], rotation: [45, -20, 0] }] },
    zoomed: {
      params: { ...thirdPerson().params, wide: { type: 'number', default: 60 } },
      nodes: [...thirdPerson().nodes, { node: 'lens', fov: { param: 'wide' } }, { node: 'impulse' }],
    },
  },
  patches: { recoil: { nodes: [{ node: 'offset', rotation: [0, 4, 0] }], fadeIn: 0.03, duration: 0.05 } },
};

const box = (size, position) => ({ type: 'box', size, position });
const PILLARS = [0, 1, 2, 3, 4].map((i) => box([0.8, 6, 0.8], [2.6 * Math.sin(1.3 * i), 3, 2.6 * Math.cos(1.3 * i)]));
const DOORWAYS = [-3, -9].flatMap((z) => [-6, 6].map((x) => box([10, 4, 0.3], [x, 2, z])));
const ROOM = [-1.5, 1.5].flatMap((d) => [box([0.2, 3, 3], [100 + d, 1.5, 0]), box([3, 3, 0.2], [100, 1.5, d])]);

/** Each scene has its colliders, the cuts that it holds after the first frame, and the game's calls in frame `i`. */
const SCENES = {
  'orbiting among pillars': { colliders: PILLARS, cuts: 0, play: ({ cameras }) => cameras.look(3, 0) },
  'running through doorways': {
    colliders: DOORWAYS,
    cuts: 0,
    play({ cameras, hero }, i) {
      hero.position.set(0.6 * Math.sin(i / 9), 0, -5 * i * DT);
      cameras.look(2 * Math.cos(i / 20), 0);
    },
  },
  'warping into a small room': {
    colliders: ROOM,
    cuts: 6,
    play({ hero, target }, i) {
      if (i % 30 !== 0) return;
      hero.position.x = 100 - hero.position.x;
      target.warp();
    },
  },
  'a cut to a far camera, and a respawn': {
    cuts: 18,
    play({ cameras, hero, target }, i) {
      if (i % 20 === 10) cameras.activate('far', { transition: 'cut' });
      if (i % 20 !== 0) return;
      hero.position.z += 99;
      target.warp();
      cameras.activate('chase', { params: { target }, transition: 'cut' });
    },
  },
  'a recoil patch, an impulse and a zoom by parameter': {
    camera: 'zoomed',
    cuts: 0,
    play({ cameras, handle }, i) {
      if (i % 12 === 0) cameras.addPatch('recoil');
      if (i % 25 === 0) cameras.impulse({ strength: 0.6 });
      handle.set('wide', 50 + 20 * Math.sin(i / 5));
    },
  },
  'addView, then activate': {
    cuts: 0,
    play({ cameras, target }, i) {
      if (i % 40 === 0) cameras.addView().activate('chase', { params: { target } });
    },
  },
};

async function playScene(transport, { colliders = [], camera = 'chase', play }: any) {
  const { cameras, spawn } = await createScene({ ...OPTIONS, transport });
  const { object: hero, target } = spawn();
  for (const collider of [box([400, 1, 400], [0, -0.5, 0]), ...colliders]) await cameras.addCollider(collider);
  const handle = cameras.activate(camera, { params: { target } });
  const drawn = new PerspectiveCamera();
  const frames = Array.from({ length: 181 }, (_, i) => {
    if (i > 0) play({ cameras, hero, target, handle }, i);
    cameras.submit(DT);
    const poses = [cameras, ...cameras.addedViews].map((view) => structuredClone(view.read(PATIENT)));
    applyPose(poses[0], drawn);
    return { poses, drawn: [...drawn.position, ...drawn.quaternion, drawn.fov] };
  });
  return { frames, cameras };
}

test.for(Object.entries(SCENES))("%s: every frame has the twin's pose", async ([, scene]) => {
  const [game, twin] = [await playScene(undefined, scene), await playScene('inline', scene)];
  expect(game.cameras.transport).toBe(crossOriginIsolated ? 'shared' : 'inline');
  game.frames.forEach((frame, i) => {
    expect(frame, `frame ${i + 1}`).toEqual(twin.frames[i]);
    for (const pose of frame.poses) expect(pose).toMatchObject({ frame: i + 1, ready: true });
  });
  expect(game.frames.slice(1).filter(({ poses }) => poses[0].cut)).toHaveLength(scene.cuts);
  expect(game.cameras.stats.lateFrames).toBe(0);
});
