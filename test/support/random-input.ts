import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { expect } from 'vitest';
import { createScene, seeded } from './scene.js';

const NUMBERS = [0, -0, 1, -1, 0.3, 5, 45, 90, -90, 180, 1e-9, 1e-300, 1e9, 1e300, -1e300];
const JUNK = [undefined, null, NaN, Infinity, '', 'cut', '__proto__', true, [], {}, [[]], [1, 2], () => {}, 1n];
const TYPES = [
  'number',
  'boolean',
  'vec2',
  'vec3',
  'point',
  'rotation',
  'target',
  'string',
  'curve',
  'path',
  'targets',
];
const CONTEXTS = ['gameplay', 'cutscene', 'menu'];

/** Makes input that is mostly right, so that it gets past the first check, and now and then is junk. */
function makerOf(random, targets) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const some = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, (_, i) => make(i));
  const spoil = (value) => (random() < 0.02 ? pick(JUNK) : value);
  const number = () => (random() < 0.7 ? 5 * random() : pick(NUMBERS));
  const triple = () => [number(), number(), number()];
  const makers = {
    number,
    boolean: () => random() < 0.5,
    choice: ({ options }) => pick(options),
    vec2: () => [number(), number()],
    target: () => pick(targets),
    string: () => 'text',
    curve: () => [[-1, number()], ...some(3, (i) => [i, number()])],
    path: () => [triple(), triple(), ...some(4, triple)],
    targets: () => some(3, () => pick(targets)),
    transition: () => transition(),
  };
  const value = (pin) => spoil((makers[pin.type] ?? triple)(pin));
  const inputsOf = ({ inputs = {} }: any, make) =>
    Object.fromEntries(
      Object.entries<any>(inputs).flatMap(([name, pin]) => (pin.required || random() < 0.4 ? [[name, make(pin)]] : [])),
    );
  function input(pin) {
    if (random() < 0.02) return { from: `n${pick([0, 1, 2])}.${pick(['pivot', 'distance', 'point'])}` };
    const declared = TYPES.includes(pin.type) && (pin.type.startsWith('target') || random() < 0.3);
    return declared ? { param: pin.type } : value(pin);
  }
  function node(i) {
    const [name, type] = pick(Object.entries(builtInNodes));
    return spoil({ node: name, id: `n${i}`, ...inputsOf(type, input) });
  }
  function transition() {
    const [name, type] = pick(Object.entries(builtInTransitions));
    return spoil({ type: name, duration: number(), ...inputsOf(type, value) });
  }
  const byType = (make) => Object.fromEntries(TYPES.map((type) => [type, make({ type })]));
  return {
    pick,
    spoil,
    value,
    transition,
    params: () => byType(value),
    definition: () => spoil({ params: byType(spoil), nodes: some(5, node), enter: transition() }),
  };
}

/** One of ours begins with the place of the mistake. One from the JavaScript engine is a TypeError, or has no place. */
function expectClear(error) {
  expect(`${error.name} ${error.message}`, error.stack).toMatch(/^(Range)?Error [a-z][^ ]*( on "\w+"[^ ]*)?: ./);
}

/** Makes random definitions and calls. Each must be taken or refused clearly, and no pose may be NaN. */
export async function playAtRandom(transport, seed) {
  const { cameras, spawn, step } = await createScene({ transport, contexts: CONTEXTS, hangTimeout: 10 });
  const bodies = [spawn(), spawn(3), spawn(0, 4)];
  const targets = bodies.map(({ target }) => target);
  const { pick, spoil, value, transition, params, definition } = makerOf(seeded(seed), targets);
  const [names, handles, colliders] = [['a', 'b', 'c', 'd'], [], []];
  const number = () => value({ type: 'number' });
  const point = () => value({ type: 'point' });
  const activate = () => {
    const options = { params: params(), context: spoil(pick(CONTEXTS)), transition: pick([undefined, transition()]) };
    handles.unshift(
      cameras.activate(spoil(pick(names)), spoil({ ...options, lifetime: pick([undefined, undefined, number()]) })),
    );
  };
  const calls = [
    () => cameras.define(spoil(pick(names)), definition()),
    activate,
    activate,
    () => cameras.pop(spoil({ transition: transition() })),
    (type = pick(TYPES)) => handles[0]?.set(spoil(type), value({ type })),
    () => handles[0]?.watch(spoil('n0.pivot')).value,
    () => cameras.look(number(), number()),
    () => cameras.setViewport(number(), number()),
    () => cameras.shiftOrigin(spoil([1, -2, 3])),
    () => pick(bodies).object.position.set(...[0, 1, 2].map(() => pick([...NUMBERS, NaN]))),
    () => pick(targets).warp(),
    (i = pick([0, 1, 2])) => {
      targets[i].release();
      targets[i] = cameras.track(spoil(bodies[i].object));
    },
    async () => {
      colliders.push(await cameras.addCollider(spoil({ type: 'box', size: point(), position: point() })));
      if (colliders.length > 4) colliders.shift().remove();
    },
    () => cameras.inspect(),
    () => cameras.submit(number()),
  ];

  let refused = 0;
  for (let i = 0; i < 1500; i++) {
    try {
      await pick(calls)();
    } catch (error) {
      refused++;
      expectClear(error);
    }
    const { position, quaternion, fov, near, far, aspect, orthoHeight } = step();
    const numbers = [...Object.values(position), ...Object.values(quaternion), fov, near, far, aspect, orthoHeight];
    expect(
      numbers.filter((each) => !Number.isFinite(each)),
      `call ${i}`,
    ).toEqual([]);
  }
  expect([refused > 50, handles.length > 20], 'both ways are taken').toEqual([true, true]);
  await cameras.settled();
  expect(cameras.stats.restarts).toBe(0);
}
