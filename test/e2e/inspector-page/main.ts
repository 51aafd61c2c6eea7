import { createCameraService } from 'dollygrip';
import { parseCameraFile } from 'dollygrip/files';
import { createInspector } from 'dollygrip/inspector';
import { Object3D, Scene } from 'three';

const query = new URLSearchParams(location.search);
/** Every name that a definition can give. */
const named = (name: string) => (query.get('prefix') ?? '') + name;

const definitions = {
  contexts: ['gameplay', named('cutscene')],
  cameras: {
    chase: {
      params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } },
      nodes: [
        { node: 'lens', fov: { param: 'fov' } },
        { node: 'follow', target: { param: 'hero' }, offset: [0, 1.5, 0], halfLife: 0.1 },
        { node: 'lookInput' },
        { node: 'boom', offset: [0, 0, 5] },
      ],
    },
    [named('crane')]: {
      params: { [named('zoom')]: { type: 'number', default: 30 } },
      nodes: [
        { node: 'lens', id: named('glass'), fov: { param: named('zoom') } },
        { node: 'channels', [named('grade')]: 0.5 },
      ],
      enter: { type: 'linear', duration: 1 },
    },
  },
  patches: { [named('squint')]: { nodes: [{ node: 'lens', fov: 20 }] } },
};

async function start(options: any) {
  const cameras: any = await createCameraService({ ...options, transport: query.get('transport') ?? 'auto' });
  const hero = new Object3D();
  cameras.activate('chase', { params: { hero: cameras.track(hero) } });
  async function step(frames = 1) {
    for (let i = 0; i < frames; i++) cameras.submit(0.05);
    await cameras.settled();
    const { position, quaternion, fov } = cameras.read();
    return { position: { ...position }, quaternion: { ...quaternion }, fov };
  }
  /** A new camera, behind a hero who runs a curve while the player turns. */
  async function run() {
    hero.position.set(0, 0, 0);
    cameras.activate('chase', { params: { hero: cameras.track(hero) }, transition: 'cut' });
    const poses = [];
    for (let frame = 0; frame < 30; frame++) {
      hero.position.set(Math.sin(frame / 5), 0, -frame / 3);
      cameras.look(2, 0.5);
      poses.push(await step());
    }
    return poses;
  }
  await step();
  return { cameras, step, run };
}

const heard: string[] = [];
for (const type of ['keydown', 'mousedown', 'click', 'wheel']) {
  window.addEventListener(type, (event) => heard.push((event as KeyboardEvent).code ?? type));
}

const game = await start(definitions);
const scene = new Scene();
Object.assign(window, {
  ...game,
  definitions,
  heard,
  scene,
  createInspector,
  inspect: (options = {}) => Object.assign(window, { inspector: createInspector(game.cameras, options) }) && 0,
  runFile: async (text: string) => (await start(parseCameraFile(text))).run(),
});
