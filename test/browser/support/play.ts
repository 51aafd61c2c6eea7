// A scripted game. It imports nothing from the test runner, so that a bare iframe can play it too.
import { createCameraService } from 'dollygrip';

const params = { hero: { type: 'target', required: true }, fov: { type: 'number', default: 55 } };
const hero = { param: 'hero' };
const lens = { node: 'lens', fov: { param: 'fov' } };
const follow = { node: 'follow', id: 'body', target: hero, offset: [0, 1.6, 0], halfLife: 0.13 };

const CAMERAS = {
  chase: {
    params,
    nodes: [lens, follow, { node: 'lookInput', halfLife: 0.03 }, { node: 'boom', offset: [0.4, 0, 5] }],
    enter: { type: 'inertialized', duration: 0.4 },
  },
  tower: { params, nodes: [lens, { ...follow, offset: [9, 12, 3] }, { node: 'lookAt', target: hero, halfLife: 0.1 }] },
  seat: { params, nodes: [lens, follow, { node: 'mount', target: hero }, { node: 'orthographic', height: 7 }] },
};
const CONTEXTS = ['gameplay', 'cutscene', 'menu'];
const TRANSITIONS = [undefined, 'cut', { type: 'smooth', duration: 0.3 }, { type: 'inertialized', duration: 0.5 }];
const EVENTS = ['activated', 'blendFinished', 'popped', 'destroyed', 'warning', 'error'];

/** Plays the script that `random` spells, waiting for every `stride`th frame, and returns all that the game saw. */
export async function play(transport, random, frames, stride = 1) {
  const cameras: any = await createCameraService({ transport, contexts: CONTEXTS, cameras: CAMERAS } as any);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const spread = (width) => (random() - 0.5) * width;
  const bodies = [0, 1e6].map((x) => ({ position: { x, y: 0, z: 0 }, quaternion: { x: 0, y: 0, z: 0, w: 1 } }));
  const targets = bodies.map((body) => cameras.track(body));
  const [handles, watches, events, poses] = [[], [], [], []];
  for (const type of EVENTS) {
    cameras.on(type, (event) =>
      events.push({ ...event, view: event.view === cameras, handle: handles.indexOf(event.handle) }),
    );
  }

  function activate(context) {
    const handle = cameras.activate(pick(Object.keys(CAMERAS)), {
      params: { hero: pick(targets) },
      context,
      transition: pick(TRANSITIONS),
      lifetime: context !== 'gameplay' && random() < 0.3 ? 0.05 + random() : undefined,
      freezeSource: random() < 0.2,
    });
    handles.push(handle);
    watches.push(handle.watch('body.pivot'));
  }
  function warp(i) {
    bodies[i].position.z += spread(900);
    targets[i].warp();
  }
  const calls = [
    () => activate(pick(CONTEXTS)),
    () => cameras.pop({ transition: pick(TRANSITIONS) }),
    () => handles.at(-1).set('fov', 60 + spread(50)),
    () => handles.at(-1).set('hero', pick(targets)),
    () => warp(pick([0, 1])),
    () => cameras.setViewport(1000 + spread(900), 700),
  ];

  try {
    activate('gameplay');
    for (let frame = 1; frame <= frames; frame++) {
      for (const body of bodies) {
        body.position.x += spread(0.6);
        body.position.y += spread(0.1);
        body.quaternion.y = Math.sin(frame / 70);
        body.quaternion.w = Math.cos(frame / 70);
      }
      cameras.look(spread(8), spread(3));
      while (random() < 0.25) pick(calls)();
      cameras.submit(pick([0, 1 / 144, 1 / 60, random() / 10]));
      if (frame % stride !== 0) continue;
      await cameras.settled();
      const { position, quaternion, ...rest } = cameras.read();
      const watched = watches.filter((_, i) => handles[i].alive).map(({ value }) => ({ ...value }));
      const { x, y, z, w } = quaternion;
      poses.push({ ...rest, position: { ...position }, quaternion: { x, y, z, w }, watched });
    }
    return { transport: cameras.transport, poses, events, inspection: await cameras.inspect() };
  } finally {
    cameras.dispose();
  }
}
