// A seeded game that makes calls at random moments, over smooth routes. None of its calls asks for an instant change.
import * as presets from 'dollygrip/presets';
import { builtInTransitions } from 'dollygrip/worker';
import { createCameraService } from 'dollygrip';
import { Box3, Object3D, Vector3 } from 'three';
import { transitionOf } from '../../support/every-transition.js';
import { seeded } from '../../support/scene.js';

const [target, enemy, group] = ['target', 'enemy', 'group'].map((param) => ({ param }));
const params = {
  target: { type: 'target' },
  enemy: { type: 'target' },
  group: { type: 'targets' },
  fov: { type: 'number', default: 50 },
};
const enter = { type: 'smooth', duration: 0.6 };
const camera = (...nodes) => ({
  params,
  enter,
  tags: ['plain'],
  nodes: [{ node: 'lens', fov: { param: 'fov' } }, ...nodes],
});
const tower = (position, ...rest) => camera({ node: 'fixedPose', position }, { node: 'lookAt', target }, ...rest);
const blurred = (distance, aperture) => [
  { node: 'physicalLens', aperture },
  { node: 'focus', distance },
];
const RAIL = [
  [-12, 3, 10],
  [0, 4, 13],
  [12, 3, 9],
  [14, 5, -6],
];

const CAMERAS = {
  tower: tower([-7, 4, 9]),
  otherTower: tower([-5, 3, -9], ...blurred(5, 2)),
  fixed: camera({ node: 'fixedPose', position: [4, 3, -5], rotation: [141, -10, 0] }),
  tilted: camera({ node: 'fixedPose', position: [9, 8, 6], rotation: [50, -40, 20] }, ...blurred(12, 5.6)),
  trailing: camera(
    { node: 'follow', target, offset: [0, 2, 12], halfLife: 0.2 },
    { node: 'lookAt', target, halfLife: 0.1 },
  ),
  mounted: camera({ node: 'mount', target, offset: [0, 2, 1] }, { node: 'noise' }),
  rail: camera({ node: 'rail', path: RAIL, by: 'nearest', target }, { node: 'lookAt', target: enemy }),
  group: camera({ node: 'setRotation', rotation: [20, -35, 0] }, { node: 'frameGroup', targets: group, joinTime: 0.8 }),
  thirdPerson: presets.thirdPerson({ minDistance: 2, maxDistance: 9 }),
  lockOn: presets.lockOn(),
  shoulderAim: presets.shoulderAim(),
  firstPerson: presets.firstPerson({ enter }),
  vehicle: presets.vehicle({ enter }),
  topDown: presets.topDown({ enter }),
  sideScroller: presets.sideScroller({ enter }),
  strategy: presets.strategy({ enter }),
  freeFly: presets.freeFly({ enter, collision: true }),
  orbitViewer: presets.orbitViewer({ enter }),
};

const PATCHES = {
  glance: { params, nodes: [{ node: 'lookAt', target: enemy }] },
  kick: { params, nodes: [{ node: 'offset', position: [0.2, 0, 0.5], rotation: [2, 6, 3], fov: 8 }] },
  blur: { params, nodes: blurred(3, 1.4) },
  post: { params, nodes: [{ node: 'fixedPose', position: [2, 6, 2], rotation: [-100, -20, 0] }] },
};

const modifiersOn = (other) => [
  { node: 'follow', inputs: { space: 'target' } },
  { node: 'follow', inputs: { offset: [1, 3, 0], halfLife: 0.3 } },
  { node: 'follow', inputs: { maxLag: 0.05 } },
  { node: 'lookAt', inputs: { target: other } },
  { node: 'lookInput', inputs: { minPitch: -5, maxPitch: 5 } },
  { node: 'lens', inputs: { fov: 80 } },
  { node: 'boom', inputs: { offset: [1, 0, 2] } },
  { node: 'focus', inputs: { distance: 20 } },
  // This spares the side-scroller, which has no framing while it looks along its own plane.
  { node: 'fixedPose', inputs: { rotation: [-170, 0, 0] }, tags: ['plain'] },
];

const CONTEXTS = ['game', 'scene', 'menu'];

/** @param skipped The numbers of calls to leave out. Each call has its own dice, so the others stay as they were. */
export async function startGame(seed, skipped = []) {
  const cameras: any = await createCameraService({
    transport: 'inline',
    contexts: CONTEXTS,
    cameras: CAMERAS,
    patches: PATCHES,
  } as any);
  const errors = [];
  cameras.on('error', ({ message }) => errors.push(message));
  cameras.on('warning', () => {});
  const clock = seeded(seed);
  let random = clock;
  let calls = 0;
  const between = (low, high) => low + (high - low) * random();
  const pick = (list) => list[Math.floor(random() * list.length)];
  const bodies = Array.from({ length: 6 }, () => new Object3D());
  const targets = bodies.map((body) => cameras.track(body));
  const phase = between(0, 100);
  const [handles, layers, managers, log] = [[], [], [], []];
  let time = 0;
  let saved;

  const members = () => targets.filter((each, i) => i < 2 || (each.alive && random() < 0.5));
  function paramsOf(name) {
    const declared = CAMERAS[name].params;
    const first = pick([0, 0, 0, 1]);
    const given = { target: targets[first], enemy: targets[1 + first], group: members() };
    return Object.fromEntries(Object.entries(given).filter(([key]) => key in declared));
  }
  const shot = (name = pick(Object.keys(CAMERAS))) => ({ camera: name, params: paramsOf(name) });
  const transition = () =>
    random() < 0.3 ? undefined : transitionOf(pick(Object.keys(builtInTransitions)), between(0.3, 1.2), targets[0]);
  const newest = (name) => handles.findLast((each) => each.name === name && each.handle.alive)?.handle;
  function addModifier(options) {
    layers.push({ options, handle: cameras.addModifier(options) });
    return options;
  }

  /** Each returns what it did, for the log. */
  const CALLS = {
    activate(name = pick(Object.keys(CAMERAS))) {
      const context = handles.length === 0 ? 'game' : pick(['game', ...CONTEXTS]);
      const lifetime = context !== 'game' && random() < 0.3 ? between(0.1, 1) : undefined;
      const options = { context, lifetime, transition: transition(), freezeSource: random() < 0.15 };
      handles.push({ name, handle: cameras.activate(name, { ...options, params: paramsOf(name) }) });
      return { name, ...options };
    },
    callBack: () => CALLS.activate(handles.at(-2)?.name),
    pop(options = { context: pick([undefined, 'scene']), transition: transition() }) {
      cameras.pop(options);
      return options;
    },
    addModifier: () =>
      addModifier({ ...pick(modifiersOn(targets[2])), duration: between(0.2, 0.8), priority: pick([0, 1]) }),
    addPatch(name = pick(Object.keys(PATCHES))) {
      const timing = {
        fadeIn: between(0.2, 0.8),
        fadeOut: between(0.2, 0.8),
        duration: pick([undefined, between(0.1, 1)]),
      };
      const options = { ...timing, endOnCameraChange: random() < 0.3 };
      layers.push({ handle: cameras.addPatch(name, { ...options, params: { enemy: targets[2] } }) });
      return { name, ...options };
    },
    remove([layer] = layers.splice(Math.floor(random() * layers.length), 1)) {
      layer?.handle.remove();
      return layer?.options && random() < 0.4 ? { renewed: addModifier(layer.options) } : layer?.options;
    },
    act(options = { duration: between(0.2, 1) }) {
      const [method, goal] = pick([
        ['turnTo', { by: [between(-170, 170), 0] }],
        ['turnTo', targets[1]],
        ['moveTo', [between(-9, 9), 0, between(-9, 9)]],
      ]);
      layers.push({ handle: cameras[method](goal, options) });
      return { method, goal };
    },
    travel(options = { duration: between(0.3, 1) }) {
      const place = () => new Vector3(between(-9, 9), between(0, 6), between(-9, 9));
      const pose = cameras.read();
      if (pose.ready && random() < 0.5) saved = cameras.saveView();
      const ahead = new Vector3(between(-1, 1), between(-1, 1), between(-9, -3));
      const [method, ...args] = pick([
        ['fit', new Box3().setFromPoints([place(), place()]), options],
        ['setLookAt', place(), place(), options],
        ['setOrbitPoint', ahead.applyQuaternion(pose.quaternion).add(pose.position)],
        ...(saved ? [['restoreView', saved, options]] : []),
      ]);
      layers.push({ handle: cameras[method](...args) });
      return { method, args };
    },
    viewModel: () => [CALLS.activate(pick(['orbitViewer', 'orbitViewer', 'strategy', 'freeFly'])), CALLS.travel()],
    select() {
      const rules = [{ ...shot(), when: 'near' }, { ...shot(), volume: { center: [2, 0, 0], radius: 3 } }, shot()];
      const options = { context: pick(CONTEXTS), transition: transition() };
      managers.push(cameras.select({ ...options, rules, subject: targets[0] }));
      return { ...options, rules };
    },
    playSequence() {
      const shots = [0, 1, 2].map(() => ({ ...shot(), duration: between(0.2, 1), transition: transition() }));
      const options = { context: 'scene', shots, loop: random() < 0.2, exit: transition() };
      managers.push(cameras.playSequence(options));
      return options;
    },
    steer(manager = managers.at(-1)) {
      const [method, ...args] = manager?.setState
        ? ['setState', pick(['near', 'far'])]
        : [pick(['pause', 'play', 'skip'])];
      manager?.[method](...args);
      return method;
    },
    set(
      [name, param, value] = pick([
        ['group', 'group', members()],
        ['group', 'group', members()],
        ['lockOn', 'enemy', pick([null, targets[2], targets[3]])],
        ['shoulderAim', 'side', pick([-1, 1])],
        ['thirdPerson', 'distance', between(2, 9)],
        ['orbitViewer', 'distance', between(1, 70)],
        ['orbitViewer', 'yaw', between(-180, 180)],
      ]),
    ) {
      newest(name)?.set(param, value);
      return { name, param };
    },
    release(i = pick([0, 1, 2, 3, 4, 5])) {
      targets[i].release();
      targets[i] = cameras.track(bodies[i]);
      return i;
    },
    ride: () => targets[0].ride(pick([null, targets[4], targets[5]])),
    shake: () => cameras.impulse({ strength: 0.3 }),
  };
  const KINDS = [...Object.keys(CALLS), 'activate', 'activate', 'activate', 'remove', 'set', 'travel'];

  function move() {
    bodies.forEach((body, i) => {
      const angle = phase + (0.5 + 0.13 * i) * time * (i % 2 ? -1 : 1) + 2 * i;
      body.position.set((3 + i) * Math.sin(angle), 0.3 * Math.sin(time + i), (2 + i) * Math.cos(angle));
      body.rotation.y = angle - Math.PI / 2;
    });
  }
  move();

  return {
    cameras,
    errors,
    log,
    /** Makes this moment's calls, of which there are about `rate` on average. */
    call(rate) {
      for (let chance = handles.length === 0 ? 1 : rate; clock() < chance; chance = 0.2) {
        if (skipped.includes(++calls)) continue;
        random = seeded(seed * 1009 + calls);
        random();
        const kind = handles.length === 0 ? 'activate' : pick(KINDS);
        const what = JSON.stringify(CALLS[kind](), (key, value) =>
          value?.warp
            ? 'target'
            : key === 'path' || key === 'params'
              ? undefined
              : typeof value === 'number'
                ? +value.toFixed(2)
                : value,
        );
        log.push(`${calls}: ${time.toFixed(3)} ${kind} ${what ?? ''}`);
      }
    },
    step(dt) {
      const turn = (at) => 60 * Math.sin(phase + at) * Math.sin(at / 3);
      cameras.look(turn(time + dt) - turn(time), 10 * (Math.sin(time + dt) - Math.sin(time)));
      time += dt;
      move();
      for (const { name, handle } of handles) if (name === 'tower') handle.set('fov', 50 + 10 * Math.sin(time));
      cameras.submit(dt);
      return cameras.read();
    },
  };
}
