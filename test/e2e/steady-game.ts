// Runs in the page: a game that plays one shot over and over, and samples the heap in the middle of it.
import { createCameraService } from 'dollygrip';
import { builtInNodes, builtInTransitions, defineNode } from 'dollygrip/worker';
import { Object3D } from 'three';

/** A shot is over within six seconds, so timed moves and blends are under way throughout. */
const LEAD_IN = 30;
const FRAMES = 300;

/** Makes an object on every tick, to show that the sampler sees one. */
const litter = defineNode({
  tick(_, pose) {
    (globalThis as any).litter = pose.position.clone();
  },
});

const everywhere = { volume: { center: [0, 0, 0], radius: 99 } };
const DIRECTING = {
  regroup(cameras, params) {
    const handle = cameras.activate('to', { params });
    cameras.submit(1 / 60);
    handle.set('group', [{ target: params.hero, weight: 0.3 }, cameras.track(new Object3D())]);
  },
  modifier(cameras) {
    cameras.layers[0]?.remove();
    // Two fade throughout, and the older ends in the next shot's lead-in.
    cameras.addModifier({ node: 'boom', inputs: { offset: [1, 0, 3] }, duration: 5.7 });
  },
  patch: (cameras) => cameras.addPatch('kick', { fadeIn: 3, duration: 5, fadeOut: 1 }),
  action: (cameras) => cameras.turnTo([4, 1, -6], { duration: 6 }),
  views(cameras, params) {
    for (const view of cameras.addedViews) view.remove();
    for (let i = 0; i < 3; i++) cameras.addView().activate('to', { params });
  },
  selection(cameras, params) {
    const rules = [{ camera: 'to', ...everywhere }, { camera: 'from', when: 'run' }, { camera: 'from' }];
    cameras.select({ params, subject: params.hero, state: 'run', clearest: true, minShotLength: 99, rules });
  },
  sequence(cameras, params) {
    const keys = {
      size: [
        [0, 1],
        [2, 5.5, 'smooth'],
        [9, 0.5],
      ],
    };
    cameras.playSequence({ context: 'cutscene', params, shots: [{ camera: 'to', duration: 99, keys }] });
  },
};

/** Each shot cuts to `nodes`, or with a `transition` blends to them from `from`. */
export async function startGame({
  nodes,
  from = nodes,
  transition = null,
  direct = null,
  pointer = false,
  cramped = false,
  physics = false,
}) {
  const params = {
    hero: { type: 'target' },
    foe: { type: 'target' },
    group: { type: 'targets' },
    size: { type: 'number' },
  };
  const cameras: any = await createCameraService({
    transport: 'inline',
    contexts: ['gameplay', 'cutscene'],
    inline: () => ({ nodes: { ...builtInNodes, litter }, transitions: builtInTransitions }),
    cameras: { from: { params, nodes: from }, to: { params, nodes } },
    patches: { kick: { nodes: [{ node: 'offset', position: [0.2, 0, 0.5], rotation: [1, 3, 0], fov: 4 }] } },
  } as any);
  const problems = [];
  cameras.on('error', ({ message }) => problems.push(message));
  await cameras.addCollider({ type: 'box', size: [60, 1, 60], position: [0, -1.5, 0] });
  await cameras.addCollider({ type: 'box', size: [1, 8, 1], position: [1, 3, 2] });
  if (cramped) {
    // A wall at the hero's back, a slab to crawl under, a ceiling and two poles.
    await cameras.addCollider({ type: 'box', size: [30, 8, 1], position: [0, 3, 3.95] });
    await cameras.addCollider({ type: 'box', size: [3, 0.4, 9], position: [-4, 1.5, 0] });
    await cameras.addCollider({ type: 'box', size: [9, 0.4, 30], position: [7, 2.6, 0] });
    for (const x of [0, 2]) await cameras.addCollider({ type: 'box', size: [0.2, 8, 0.2], position: [x, 3, -1] });
  }

  const [hero, foe] = [new Object3D(), new Object3D()];
  const group = [cameras.track(hero, { step: physics ? 1 / 30 : 0 }), cameras.track(foe)];
  if (physics) group[0].ride(group[1]);
  const given = { hero: group[0], foe: group[1], group };
  const blend =
    transition && JSON.parse(JSON.stringify(transition), (_, value) => (value === 'hero' ? group[0] : value));
  // Its fields, since a setter that V8 does not inline is handed a boxed number.
  const turn: any = hero.quaternion;
  let frame = 0;

  /** It writes fields and passes constants, so that whatever is allocated is the library's. */
  function step() {
    const angle = (physics ? ++frame & ~1 : ++frame) / 70;
    hero.position.x = 4 * Math.sin(angle);
    hero.position.z = 3 * Math.cos(angle);
    turn._y = Math.sin(angle / 2);
    turn._w = Math.cos(angle / 2);
    foe.position.x = 7 * Math.cos(0.7 * angle);
    foe.position.y = 1 + Math.sin(1.3 * angle);
    foe.position.z = -9.5;
    if (frame % 200 < 100) cameras.look(0.7, frame % 400 < 200 ? 0.25 : -0.25);
    if (pointer) point();
    cameras.submit(1 / 60);
    cameras.read();
    if (direct) for (let i = 0; i < cameras.addedViews.length; i++) cameras.addedViews[i].read();
  }

  function point() {
    cameras.setCursor(frame % 20 < 10 ? 0.3 : 0.25, 0.2, frame % 100 < 60);
    cameras.zoom(frame % 40 < 20 ? 1.02 : 0.98);
    cameras.pan(frame % 100 < 80 ? 0 : 0.001, 0);
  }

  function beginShot() {
    if (blend) cameras.activate('from', { params: given });
    step();
    cameras.activate('to', { params: given, ...(blend && { transition: blend }) });
    if (direct) DIRECTING[direct](cameras, given);
    for (let i = 0; i < LEAD_IN; i++) step();
  }

  /** The sampler counts what is allocated under a function of this name. */
  function measuredFrame(done) {
    for (let i = 0; i < FRAMES; i++) step();
    done();
  }

  return {
    warmUp(shots) {
      for (let shot = 0; shot < shots; shot++) {
        beginShot();
        measuredFrame(() => {});
      }
    },

    /** Who allocated, in bytes a frame. */
    async sample() {
      const { startHeapSampling, stopHeapSampling } = globalThis as any;
      beginShot();
      await startHeapSampling(false);
      // At the root of its stack, it cannot be inlined out of the profile.
      await new Promise((done) => setTimeout(measuredFrame, 0, done));
      const { main } = await stopHeapSampling();
      if (problems.length > 0) throw new Error(problems[0]);
      return main.map(({ stack, bytes }) => ({ stack, bytes: bytes / FRAMES }));
    },
  };
}
