// Writes a snapshot and a recording to test/samples/: `npx tsx scripts/make-samples.ts`.
// Run it for a new version of a format. A file that is there already is never written again.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { BoxGeometry, Mesh } from 'three';
import {
  createCameraService,
  type CameraView,
  type Recording,
  type SelectionHandle,
  type Snapshot,
} from '../src/main/index.js';
import type { Service } from '../src/main/core/service.js';
import type { CameraFile } from '../src/main/files/index.js';

const FOLDER = new URL('../test/samples/', import.meta.url);

function write(file: Snapshot | Recording, suffix = ''): void {
  mkdirSync(FOLDER, { recursive: true });
  const name = `${file.format.replace('dollygrip-', '')}-v${file.version}${suffix}.json`;
  const url = new URL(name, FOLDER);
  if (!existsSync(url)) writeFileSync(url, `${JSON.stringify(file)}\n`);
}

const cameras = await createCameraService({
  transport: 'inline',
  contexts: ['gameplay', 'cutscene'],
  cameras: {
    chase: {
      params: { hero: { type: 'target', required: true } },
      nodes: [
        { node: 'follow', id: 'body', target: { param: 'hero' }, halfLife: 0.5 },
        { node: 'lookInput' },
        { node: 'boom', offset: [0, 0, 5] },
        { node: 'collisionPush', radius: 0.25 },
      ],
    },
    tower: {
      params: { fov: { type: 'number', default: 30 } },
      nodes: [
        { node: 'fixedPose', position: [0, 20, 0] },
        { node: 'lens', fov: { param: 'fov' } },
      ],
    },
  },
});
const hero = { position: { x: 0, y: 0, z: 0 } };
const target = cameras.track(hero, { key: 'hero' });

// The hero runs at 10 m/s for a second, while a cut-scene blends in over four.
cameras.activate('chase', { params: { hero: target } });
cameras.submit(0);
const tower = cameras.activate('tower', { context: 'cutscene', transition: { type: 'linear', duration: 4 } });
hero.position.x = 10;
cameras.submit(1);
write(await cameras.snapshot());

const recorder = await cameras.record();
cameras.submit(1);
tower.set('fov', 40);
cameras.setViewport(800, 400);
cameras.submit(2);
cameras.pop({ transition: 'cut' });
cameras.look(90, 0);
cameras.submit(60);
// A wall whose near face is 3 m behind the hero's new place.
await cameras.addCollider({ type: 'box', size: [2, 50, 50], position: [104, 0, 0] });
hero.position.x = 100;
target.warp();
cameras.submit(1);
write(recorder.stop());
cameras.dispose();

// Three views, with a sequence, a selection and layers. They are started once before the recording, so that its snapshot
// holds them halfway, and once in it.
const directed = await createCameraService({
  transport: 'inline',
  contexts: ['gameplay', 'cutscene'],
  clocks: { cutscene: 'real' },
  cameras: {
    post: {
      params: { at: { type: 'point' } },
      nodes: [
        { node: 'fixedPose', position: { param: 'at' } },
        { node: 'lookInput', yaw: 0, pitch: 0 },
        { node: 'lens', fov: 50 },
      ],
    },
  },
  patches: { lift: { nodes: [{ node: 'offset', position: [0, 8, 0] }], fadeIn: 4 } },
});
const subject = directed.track(hero, { key: 'hero' });

function direct([first, second, third]: CameraView[]): SelectionHandle {
  const keys = {
    at: [
      [0, [0, 0, 0]],
      [4, [40, 0, 0]],
    ],
  } as const;
  first.playSequence({ context: 'cutscene', shots: [{ camera: 'post', duration: 4, keys }] });
  third.activate('post', { params: { at: [0, 0, 0] } });
  third.addModifier({ node: 'lens', inputs: { fov: 70 }, duration: 4 });
  third.addPatch('lift');
  third.turnTo({ by: [90, 0] }, { duration: 4 });
  const rules = [
    { camera: 'post', params: { at: [1, 0, 0] }, volume: { center: [100, 0, 0], radius: 2 } },
    { camera: 'post', params: { at: [2, 0, 0] }, when: 'map', priority: 1 },
  ] as const;
  return second.select({ subject, rules });
}

const selection = direct([directed, directed.addView(), directed.addView()]);
directed.submit(1);
const tape = await directed.record();
direct([directed.addView(), directed.addView(), directed.addView()]);
directed.submit(1);
selection.setState('map');
directed.submit(1);
write(tape.stop(), '-directed');
directed.dispose();

// Motion that takes every order of prediction, in uneven frames of which some have no length.
const moving = await createCameraService({
  transport: 'inline',
  cameras: { post: { params: { at: { type: 'point' } }, nodes: [{ node: 'fixedPose', position: { param: 'at' } }] } },
});
const post = moving.activate('post', { params: { at: [0, 0, 0] } });
const reel = await moving.record();
for (let frame = 0, time = 0; frame < 60;) {
  const dt = (frame++ % 20) / 500;
  time += dt;
  post.set('at', [1 / (1 + time), 3 * time - 4.9 * time * time, frame % 3]);
  moving.submit(dt);
}
write(reel.stop(), '-motion');
moving.dispose();

// Two walls, which turn and close in on a boom one after the other. Their places are 32-bit floats, as a physics engine's are.
const walled = await createCameraService({
  transport: 'inline',
  cameras: { boom: { nodes: [{ node: 'fixedPose' }, { node: 'boom', offset: [0, 0, 9] }, { node: 'collisionPush' }] } },
});
const mesh = new Mesh(new BoxGeometry());
mesh.scale.set(9, 9, 0.4);
const body = new Mesh();
const { position, quaternion } = body;
await walled.addCollider(mesh, { dynamic: true });
await walled.addCollider({ type: 'box', size: [9, 9, 0.4], position, quaternion }, { dynamic: true });
for (const wall of [mesh, body]) wall.position.z = 20;
walled.activate('boom');
const film = await walled.record();
for (let frame = 0; frame < 20; frame++) {
  const wall = frame < 10 ? mesh : body;
  wall.position.z = Math.fround(7 - frame / 5);
  wall.quaternion.set(0, Math.fround(Math.sin(frame / 100)), 0, Math.fround(Math.cos(frame / 100)));
  walled.submit(1 / 60);
}
write(film.stop(), '-bodies');
walled.dispose();

// A game that is edited while it runs. Its selection loses the rule that is running, and its patch is removed.
const at = (x: number): object => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });
const zones = (...rules: object[]): object => ({ zones: { rules } });
const map = { camera: 'right', when: 'map' };
const draft = { cameras: { left: at(-10), right: at(10) }, selections: zones({ camera: 'left' }, map) };
const lift = { nodes: [{ node: 'offset', position: [0, 8, 0] }], fadeIn: 0, fadeOut: 4 };
const edited = await createCameraService({ transport: 'inline', ...draft, patches: { lift } } as CameraFile);
const session = await edited.record();
const zoning = edited.select('zones');
edited.addPatch('lift');
edited.submit(1);
const second = { cameras: { left: at(-10), right: at(20) }, selections: zones(map), lens: { fov: 30 } };
await (edited as unknown as Service).redefine(second as never);
edited.submit(1);
write(await edited.snapshot(), '-edited');
zoning.setState('map');
edited.submit(1);
write(session.stop(), '-edited');
edited.dispose();
