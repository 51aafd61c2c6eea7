import { defineNode, pin } from 'dollygrip/worker';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { BlockPool } from '../../../src/worker/core/block/pool.js';
import { degreesBetween, metresBetween } from '../../support/scene.js';
import { createStage } from './stage.js';

const hero = { param: 'hero' };

const SHOTS = {
  still: [{ node: 'fixedPose', position: [30, 9, -20], rotation: [170, -20, 10] }],
  chase: [{ node: 'follow', target: hero, halfLife: 0.2 }, { node: 'lookInput' }, { node: 'boom' }],
  cockpit: [
    { node: 'mount', target: hero, offset: [0, 1, 0] },
    { node: 'lens', fov: 90 },
  ],
  tower: [
    { node: 'fixedPose', position: [0, 60, 0] },
    { node: 'lookAt', target: hero, halfLife: 0.1 },
  ],
};

/** Without cuts, blends are long and frames short, so that trees grow past the limit of live blends. */
function actionsOf(cuts) {
  const transitions = fc.record({
    type: fc.constantFrom('linear', 'smooth', 'cubic', 'inertialized'),
    duration: fc.constantFrom(100, ...(cuts ? [0.05, 0.4, 3] : [])),
  });
  const transition = fc.oneof({ arbitrary: transitions, weight: 4 }, { arbitrary: fc.constant('cut'), weight: +cuts });
  const activate = fc.record({
    kind: fc.constant('activate'),
    name: fc.constantFrom(...Object.keys(SHOTS)),
    context: fc.constantFrom('game', 'scene', 'scene', 'menu'),
    lifetime: fc.constantFrom(undefined, undefined, 0.03, 0.5),
    freezeSource: fc.constantFrom(false, false, false, false, cuts),
    who: fc.nat(1),
    transition,
  });
  const metres = fc.integer({ min: -40, max: 40 });
  const move = (kind) => fc.record({ kind: fc.constant(kind), who: fc.nat(1), x: metres, z: metres, yaw: metres });
  const dt = fc.constantFrom(0, 1e-6, 1 / 144, 1 / 60, 1 / 60, 0.1, ...(cuts ? [1, 30] : []));
  const context = fc.constantFrom(undefined, undefined, 'scene', 'menu');
  const action = fc.oneof(
    { weight: 5, arbitrary: activate },
    { weight: 3, arbitrary: fc.record({ kind: fc.constant('pop'), context, transition }) },
    { weight: 5, arbitrary: fc.record({ kind: fc.constant('frame'), dt, look: metres }) },
    { weight: 2, arbitrary: move('walk') },
    { weight: 1, arbitrary: move('warp') },
  );
  return fc.array(action, { minLength: 1, maxLength: 160, size: 'max' });
}

async function play(actions) {
  const ticked = [];
  const tally = defineNode({ inputs: { serial: pin.number() }, tick: ({ serial }) => void ticked.push(serial) });
  const params = { hero: { type: 'target' }, serial: { type: 'number' } };
  const exit = { type: 'linear', duration: 2 };
  const tallied = (nodes) => ({ params, exit, nodes: [...nodes, { node: 'tally', serial: { param: 'serial' } }] });
  const { cameras, spawn, step, events, eventsOf } = await createStage({
    nodes: { tally },
    cameras: Object.fromEntries(Object.entries(SHOTS).map(([name, nodes]) => [name, tallied(nodes)])),
  });
  const heroes = [spawn(5, 0, 5), spawn(-8, 2, 1)];
  const handles = [];
  // The test's own model of the stack, and the camera that each blend must be heading for.
  let stack = [{ context: 'game', serial: 0 }];
  const blends = [];
  let mayCut = true;
  let last;

  function activate({ name, context, lifetime, freezeSource, who, transition }) {
    const serial = handles.length;
    const options = { context, transition, freezeSource, lifetime: context === 'game' ? undefined : lifetime };
    handles.push(cameras.activate(name, { ...options, params: { serial, hero: heroes[who].target } }));
    if (!stack.some((entry) => entry.context === context)) stack.push({ context, serial });
    stack.find((entry) => entry.context === context)!.serial = serial;
    if (stack.at(-1)!.context === context) arrive(transition);
  }

  function pop(context, transition) {
    const wasTop = context === stack.at(-1)!.context;
    if (context === 'game') return;
    stack = stack.filter((entry) => entry.context !== context);
    if (wasTop) arrive(transition);
  }

  function arrive(transition) {
    if (transition === 'cut') mayCut = true;
    else blends.push(stack.at(-1)!.serial);
  }

  function frame(dt) {
    const pose = step(dt);
    const numbers = [...Object.values(pose.position), ...Object.values(pose.quaternion), pose.fov, pose.near, pose.far];
    expect(numbers.every(Number.isFinite)).toBe(true);
    expect(new Set(ticked).size, 'cameras ticked').toBe(ticked.length);
    expect(ticked).toContain(stack.at(-1)!.serial);
    const fresh = events.filter((event) => event.frame === pose.frame);
    const gone = (serial) => eventsOf('destroyed').some((e) => e.handle === handles[serial] && e.frame < pose.frame);
    expect(ticked.splice(0).filter(gone), 'ticked after destruction').toEqual([]);
    if (!mayCut) expect(pose.cut, 'an unasked cut').toBe(false);
    mayCut = false;
    // What is still on the model's stack was popped by its lifetime.
    for (const { type, context, handle } of fresh) {
      if (type === 'popped' && stack.some((entry) => handles[entry.serial] === handle)) pop(context, exit);
    }
    return pose;
  }

  /** Applies the calls so far in a frame of no time. Nothing else changes in it, so only a cut may move the picture. */
  function expectNoJump() {
    const pose = frame(0);
    if (!pose.cut) {
      expect(metresBetween(pose.position, last.position), 'metres jumped').toBeLessThan(1e-6);
      expect(degreesBetween(pose.quaternion, last.quaternion), 'degrees jumped').toBeLessThan(1e-4);
      expect(pose.fov).toBeCloseTo(last.fov, 6);
    }
  }

  const first = { name: 'chase', context: 'game', lifetime: undefined, freezeSource: false, who: 0, transition: 'cut' };
  activate(first);
  last = frame(0);
  const moves = [];
  for (const [i, action] of actions.entries()) {
    if (action.kind === 'activate') {
      activate(action);
    } else if (action.kind === 'pop') {
      cameras.pop({ context: action.context, transition: action.transition });
      pop(action.context ?? stack.at(-1)!.context, action.transition);
    } else if (action.kind !== 'frame') {
      moves.push(action);
    } else {
      // Every third time, the calls share their frame with the moves and the time.
      if (i % 3 > 0) expectNoJump();
      for (const { kind, who, x, z, yaw } of moves.splice(0)) {
        const { object, target } = heroes[who];
        const scale = kind === 'warp' ? 10 : 0.02;
        object.translateX(x * scale).translateZ(z * scale);
        object.rotateY(yaw * scale);
        if (kind === 'warp') target.warp();
        mayCut ||= kind === 'warp';
      }
      cameras.look(action.look, action.look / 4);
      last = frame(action.dt);
    }
  }

  // Left alone, the blends and lifetimes end, and just the running cameras remain.
  for (let i = 0; i < 4; i++) frame(200);
  const serialsOf = (type) => eventsOf(type).map((event) => handles.indexOf(event.handle));
  const ascending = (list) => list.toSorted((a, b) => a - b);
  const running = stack.map((entry) => entry.serial);
  expect(ascending([...serialsOf('destroyed'), ...running])).toEqual([...handles.keys()]);
  expect(ascending(serialsOf('blendFinished'))).toEqual(ascending(blends));
  expect(eventsOf('error')).toEqual([]);
  expect(await cameras.inspect()).toMatchObject({
    stack: stack.map(({ context }) => ({ context, tree: { kind: 'leaf' } })),
    liveCameras: stack.length,
  });
  cameras.dispose();
  return stack.length;
}

test.for([
  ['with cuts and long frames', true],
  ['with blends piling up', false],
])('random play %s never jumps, and ends each camera, blend and block once', async ([, cuts], { onTestFinished }) => {
  const take = vi.spyOn(BlockPool.prototype, 'take');
  onTestFinished(() => take.mockRestore());
  const property = fc.asyncProperty(actionsOf(cuts), async (actions) => {
    take.mockClear();
    const cameras = await play(actions);
    expect((take.mock.contexts[0] as BlockPool).inUse, 'blocks in use').toBe(cameras);
  });
  await fc.assert(property, { seed: 7041, numRuns: 60 });
});
