import { builtInNodes, builtInTransitions, defineNode, defineTransition, pin } from 'dollygrip/worker';
import { transitionOf } from '../../support/every-transition.js';
import { solids, TARGETS } from '../../support/saved-game.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const paramsOf = (nodes) =>
  JSON.stringify(nodes).includes('"group"') ? { ...TARGETS, group: { type: 'targets' } } : TARGETS;

export const camerasOf = (rigs) =>
  Object.fromEntries(Object.entries(rigs).map(([name, nodes]) => [name, { params: paramsOf(nodes), nodes }]));

const everyTransition = (duration) => (targets) =>
  Object.keys(builtInTransitions).map((type) => transitionOf(type, duration, targets[0]));
const { boom, lookAt, fixedPose, collisionPush, lookInput } = NODE_RIGS;

const CARRIED = { hangsFrom: 'hero' };

/** Keeps a running total in every type of state, and shows them all in the pose. */
const hoard = defineNode({
  inputs: { hero: pin.target(), crowd: pin.targets(), label: pin.string(), rail: pin.path(), ramp: pin.curve() },
  outputs: { swing: pin.number() },
  state: {
    count: pin.number(),
    odd: pin.boolean(),
    mood: pin.choice(['calm', 'wild']),
    pair: pin.vec2(),
    sum: pin.vec3(),
    place: pin.point(undefined, undefined, CARRIED),
    way: pin.direction([1, 0, 0], undefined, CARRIED),
    yaw: pin.heading(0, undefined, CARRIED),
    turn: pin.quaternion(undefined, undefined, CARRIED),
    angles: pin.rotation(),
    first: pin.target(),
    gang: pin.targets(),
    text: pin.string(),
    samples: pin.curve([[0, 5]]),
    trail: pin.path(),
  },
  start({ state, hero, crowd }) {
    state.first = hero;
    state.gang = crowd.map(({ target, weight }) => ({ target, weight: -weight }));
  },
  tick({ state, out, hero, label, rail, ramp }, pose, { dt }) {
    const { pair, sum, place, way, turn, angles } = state;
    const gang = state.gang.reduce((x, { target, weight }) => x + weight * (target?.position.y ?? 0), 0);
    pose.position.copy(place).add(way).add(sum);
    pose.position.x += pair.x + angles.roll + state.yaw / 90 + state.text.length + gang + +state.odd;
    pose.position.y += state.samples.flat().reduce((a, b) => a + b, 0) + state.trail.points.length;
    pose.position.z += (state.first?.position.y ?? 0) + state.mood.charCodeAt(0) + rail.points[1][2] + ramp[0][1];
    pose.quaternion.copy(turn);
    state.count++;
    state.odd = !state.odd;
    state.mood = state.count % 3 === 0 ? 'wild' : 'calm';
    pair.x += dt;
    sum.addScalar(dt);
    angles.roll -= dt;
    state.yaw += dt;
    if (hero) place.lerp(hero.position, 0.2);
    if (hero) turn.slerp(hero.quaternion, 0.2);
    state.text = label.repeat(state.count % 4);
    // No definition could give these: they may be empty, or have one point, or an x that falls.
    state.samples = Array.from({ length: state.count % 3 }, (_, i) => [dt - i, state.count]);
    state.trail = { points: Array.from({ length: state.count % 3 }, () => [dt, 1, 2]), closed: state.odd };
    out.swing = Math.sin(state.count) / 10;
  },
});

const wobble = defineTransition({
  inputs: { inner: pin.transition({ type: 'smooth' }), by: pin.target(), via: pin.point() },
  state: { drift: pin.direction(undefined, undefined, { hangsFrom: 'target' }), starts: pin.number() },
  start({ state }) {
    state.starts++;
  },
  blend({ inner, by, via, state }, pose, step) {
    inner.blend(pose, step);
    state.drift.y += step.dt * (state.starts + (by?.position.y ?? 0) + via.x);
    pose.position.addScaledVector(state.drift, 1 - step.t);
  },
});

const brittle = defineTransition({ weight: (t) => (t > 0.3 ? NaN : t * t) });
const flaky = defineNode({
  state: { count: pin.number() },
  tick({ state }) {
    if (++state.count % 5 === 0) throw new Error('jammed');
  },
});

const HOARDER = {
  params: { ...TARGETS, crowd: { type: 'targets' }, rail: { type: 'path' } },
  variables: { swing: { type: 'number' }, scratch: { type: 'number', default: 2, resetEachFrame: true } },
  nodes: [
    // The wire takes the variable below the least that this input can be given.
    { node: 'follow', target: { param: 'foe' }, maxLag: { variable: 'swing' } },
    {
      node: 'hoard',
      id: 'all',
      hero: { param: 'hero' },
      crowd: { param: 'crowd' },
      rail: { param: 'rail' },
      label: '"é\u2028',
      ramp: [[0, 1]],
    },
    { set: 'swing', from: 'all.swing' },
    { set: 'scratch', from: 'all.swing' },
  ],
};

const usual = { transitions: everyTransition(0.4) };

/** The options of `createSavedGame`, by title. Every built-in node and transition has a game. */
export const GAMES: Record<string, () => any> = {
  ...Object.fromEntries(
    Object.entries(NODE_RIGS).map(([title, nodes]) => [
      `node ${title}`,
      () => ({ ...usual, cameras: camerasOf({ nodes }), colliders: solids(), rates: { activate: 0.06, shift: 0 } }),
    ]),
  ),
  ...Object.fromEntries(
    Object.keys(builtInTransitions).map((type) => [
      `transition ${type}`,
      () => ({
        cameras: camerasOf({ boom, lookAt, fixedPose, collisionPush }),
        colliders: solids(),
        transitions: (targets) => [transitionOf(type, 0.5, targets[0])],
      }),
    ]),
  ),
  'a blend that sets its own duration': () => ({
    cameras: camerasOf({ boom, lookAt }),
    transitions: () => [{ type: 'inertialized', maxAcceleration: 60 }],
  }),
  'more blends than can be live': () => ({
    cameras: camerasOf(NODE_RIGS),
    transitions: everyTransition(50),
    rates: { activate: 1, pop: 0.5, cut: 0, freeze: 0 },
  }),
  'frozen sources and many warps': () => ({
    ...usual,
    cameras: camerasOf({ boom, lookAt }),
    rates: { activate: 0.3, freeze: 0.7, warp: 0.4, set: 0.8, shift: 0.1 },
  }),
  'cameras that start from the picture of a buried context': () => ({
    ...usual,
    cameras: camerasOf({ lookInput: [lookInput[0], { node: 'lookInput' }], still: [{ node: 'lens' }], lookAt }),
    rates: { activate: 0.4, pop: 0.2 },
  }),
  "a game's own nodes and transitions": () => ({
    inline: async () => ({
      nodes: { ...builtInNodes, hoard, flaky },
      transitions: { ...builtInTransitions, wobble, brittle },
    }),
    cameras: { hoarder: HOARDER, flaky: { ...HOARDER, nodes: [...boom, { node: 'flaky' }] } },
    params: (targets) => ({
      crowd: [targets[2], { target: targets[1], weight: 3 }],
      rail: [
        [0, 0, 0],
        [1, 2, 3],
      ],
    }),
    transitions: (targets) => [
      { type: 'wobble', duration: 0.6, via: [1, 2, 3] },
      { type: 'wobble', by: targets[2], inner: { type: 'wobble', inner: { type: 'inertialized', duration: 0.7 } } },
      { type: 'brittle' },
    ],
    rates: { shift: 0.05 },
  }),
};
