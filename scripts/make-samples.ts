// Writes a snapshot and a recording to test/samples/: `npx tsx scripts/make-samples.ts`.
// Run it for a new version of a format. The files of a released version are never written again.
import { mkdirSync, writeFileSync } from 'node:fs';
import { createCameraService, type Recording, type Snapshot } from '../src/main/index.js';

const FOLDER = new URL('../test/samples/', import.meta.url);

function write(file: Snapshot | Recording): void {
  mkdirSync(FOLDER, { recursive: true });
  const name = `${file.format.replace('dollygrip-', '')}-v${file.version}.json`;
  writeFileSync(new URL(name, FOLDER), `${JSON.stringify(file)}\n`);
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
