import { BoxGeometry, Mesh } from 'three';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createCameraService } from '../../../src/main/index.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { defineNode } from '../../../src/worker/index.js';
import { createRig } from '../../support/rig.js';
import { createScene } from '../../support/scene.js';
import { NODE_RIGS } from '../nodes/rigs.js';

const near = (...parts) => parts.map((part) => expect.closeTo(part, 6));
const fixed = (x, more = {}) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }], ...more });
const linear = (duration) => ({ type: 'linear', duration });
const chase = {
  params: { hero: { type: 'target' }, fov: { type: 'number', default: 55 } },
  variables: { reach: { type: 'number' } },
  nodes: [
    { node: 'lens', fov: { param: 'fov' } },
    { node: 'follow', target: { param: 'hero' }, offset: [0, 1, 0], halfLife: 0.1 },
    { node: 'lookInput' },
    { node: 'boom', offset: [0, 0, 6] },
    { node: 'collisionPush', id: 'push', radius: 0.5 },
    { set: 'reach', from: 'push.distance' },
  ],
};

async function tapped(options) {
  const scene = await createScene(options);
  const model: any = openModel(scene.cameras);
  onTestFinished(() => model.close());
  /** Plays a frame, and returns the first view's report. */
  const look = async (dt?) => (scene.step(dt), (await model.refresh()).views[0]);
  const shapes = (kind) => model.shapes().filter((shape) => shape.kind === kind);
  return { ...scene, model, look, shapes };
}

describe('reports', () => {
  test('tell which of the five gave the transition', async () => {
    const { cameras, look } = await tapped({
      cameras: { a: fixed(0, { exit: linear(3) }), b: fixed(1, { enter: linear(4) }), c: fixed(2) },
      blends: [{ from: 'a', to: 'c', transition: linear(2) }],
    });
    const seen = [];
    for (const [name, transition] of [['a'], ['c'], ['b'], ['a'], ['b'], ['c', linear(1)]] as any) {
      cameras.activate(name, { transition });
      const { why, duration } = (await look()).stack[0].transition;
      seen.push(`${why.kind} ${duration}`);
    }
    expect(seen).toEqual(['first 0', 'pair 2', 'enter 4', 'default 0', 'exit 3', 'caller 1']);
  });

  test('show the stack, a blend across contexts, a pop and the layers', async () => {
    const { cameras, look } = await tapped({
      contexts: ['game', 'menu'],
      cameras: { a: fixed(0), b: fixed(1, { exit: linear(2) }) },
      patches: { lift: { nodes: [{ node: 'offset' }] } },
    });
    cameras.activate('a');
    await look();
    cameras.activate('b', { context: 'menu' });
    expect((await look()).stack).toMatchObject([
      { context: 'game', running: { name: 'a', awake: false } },
      { context: 'menu', running: { name: 'b', awake: true }, why: { kind: 'call' } },
    ]);
    cameras.pop();
    cameras.addPatch('lift');
    const { stack, patches, instances } = await look(0.5);
    expect(stack[0].why).toEqual({ kind: 'pop', text: 'It came back when "menu" was popped.' });
    expect(stack[0].tree).toMatchObject({
      progress: 0.25,
      transition: { type: 'linear', why: { kind: 'exit' } },
      source: { kind: 'reference', context: 'menu', tree: { instance: { name: 'b' } } },
      target: { instance: { name: 'a' } },
    });
    expect(patches).toEqual([{ patch: 'lift', context: 'game', weight: 1 }]);
    expect(instances.map(({ kind, name }) => `${kind} ${name}`)).toEqual(['camera a', 'camera b', 'patch lift']);
    await cameras.restore(await cameras.snapshot());
    expect((await look()).stack[0].why.kind).toBe('restored');
  });

  test('tell which rule and why, and which shot', async () => {
    const { cameras, spawn, look, shapes } = await tapped({
      contexts: ['game', 'film'],
      cameras: { a: fixed(0), b: fixed(1) },
    });
    const { object, target } = spawn();
    const volume = { center: [10, 0, 0], radius: 2 };
    const rules = [{ camera: 'a' }, { camera: 'b', volume }, { camera: 'b', when: 'aim', priority: 3 }];
    const selection = cameras.select({ subject: target, rules, delay: 1 });
    const why = async (dt = 0.6) => (await look(dt)).stack.at(-1).why;
    expect((await why()).text).toBe('Rule 1 always holds. No other rule does.');
    object.position.x = 9;
    expect((await why(1)).text).toMatch(/Rule 2 takes over after/);
    expect((await why()).text).toBe('Rule 2 holds: the subject is in its volume. It has the most conditions.');
    expect(shapes('sphere')).toMatchObject([{ ...volume, role: 'selection', active: true }]);
    selection.setState('aim');
    await why(1);
    expect(await why()).toEqual({
      kind: 'rule',
      index: 2,
      text: 'Rule 3 holds: the state is "aim". It has the highest priority, 3.',
    });
    cameras.playSequence({
      context: 'film',
      shots: [
        { camera: 'a', duration: 1 },
        { camera: 'b', duration: 1 },
      ],
    });
    expect([await why(), await why()]).toMatchObject([
      { kind: 'shot', index: 0 },
      { kind: 'shot', index: 1 },
    ]);
  });

  test('give each node its own time, and stop the clock on closing', async () => {
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
    onTestFinished(() => clock.mockRestore());
    const nodes = { slow: defineNode({ tick: () => void (now += 0.25) }), quick: defineNode({ tick() {} }) };
    const { cameras, model, look, step } = await tapped({
      inline: () => ({ nodes }),
      cameras: { a: { nodes: [{ node: 'quick' }, { node: 'slow' }] } },
    });
    cameras.activate('a');
    await look();
    step();
    expect([...(await look()).instances[0].micros]).toEqual([
      ['nodes[0]', 0],
      ['nodes[1]', 250],
    ]);
    model.close();
    clock.mockClear();
    step();
    expect(clock).not.toHaveBeenCalled();
  });

  test('copy warnings, which still reach the console', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const cameras = await createCameraService({ transport: 'inline' });
    onTestFinished(() => (warn.mockRestore(), cameras.dispose()));
    const [closed, model] = [openModel(cameras), openModel(cameras)];
    closed.close();
    cameras.pop();
    cameras.submit(0);
    cameras.read();
    expect(model.problems).toMatchObject([{ type: 'warning', code: 'pop-base', frame: 1 }]);
    expect(closed.problems).toEqual([]);
    expect(warn).toHaveBeenCalledOnce();
    cameras.dispose();
    expect([model.alive, model.update(), await model.refresh()]).toEqual([false, false, null]);
  });
});

test('a graph has the wires, and its pins what the nodes see', async () => {
  const { cameras, spawn, model, look } = await tapped({ cameras: { chase } });
  cameras.activate('chase', { params: { hero: spawn(3, 0, 0).target } });
  cameras.addModifier({ node: 'boom', inputs: { offset: [0, 0, 2] }, duration: 0 });
  const [{ id, graph }] = (await look()).instances;
  expect(graph).toBe(model.graph('chase'));
  expect(graph.wires).toEqual([
    { from: 'params.fov', to: 'nodes[0].fov', implicit: false },
    { from: 'params.hero', to: 'nodes[1].target', implicit: false },
    { from: 'nodes[1].out.pivot', to: 'nodes[3].pivot', implicit: true },
    { from: 'nodes[1].out.pivot', to: 'nodes[4].pivot', implicit: true },
    { from: 'nodes[4].out.distance', to: 'variables.reach', implicit: false },
  ]);
  expect(Object.fromEntries(model.pins(id))).toMatchObject({
    'nodes[0].fov': 55,
    'nodes[1].out.pivot': [3, 1, 0],
    'nodes[3].offset': [0, 0, 2],
    'variables.reach': 2,
  });
});

test.each(Object.keys(NODE_RIGS))(
  '%s: a model, and a live define that adds an idle node, change no pose',
  async (name) => {
    const play = async (meddle) => {
      const rig = await createRig({ a: NODE_RIGS[name] });
      const move = (time) => (rig.hero.object.position.set(4 * time, time, 0), rig.cameras.look(1, 0.2));
      rig.activate('a');
      rig.play(0.2, move);
      await meddle(rig.cameras);
      return rig.play(0.2, move);
    };
    let model;
    const poses = await play(async (cameras) => {
      const { a } = (model = openModel(cameras)).definitions.cameras;
      await cameras.define('a', { ...a, nodes: [{ node: 'lens' }, ...a.nodes] }, { live: true });
      cameras.submit(0);
      await model.refresh();
    });
    expect(poses.map(({ position, quaternion, fov }) => [position, quaternion, fov])).toEqual(
      (await play((cameras) => cameras.submit(0))).map(({ position, quaternion, fov }) => [position, quaternion, fov]),
    );

    const [{ id, graph }] = (await model.refresh()).views[0].instances;
    const pins = [...graph.params, ...graph.nodes.flatMap((node) => [...node.inputs, ...node.outputs])];
    const values = model.pins(id);
    expect(values.size).toBe(pins.length);
    expect(pins.filter(({ key }) => values.get(key) === undefined)).toEqual([]);
    JSON.stringify(model.shapes(), (_, value) => (expect(value).not.toBeNaN(), value));
  },
);

test.each([
  {
    node: 'rail',
    path: [
      [0, 0, 0],
      [1, 0, 0],
    ],
  },
  { node: 'confine', radius: 3 },
  { node: 'forceField' },
  { node: 'collisionPush' },
  { node: 'compose', target: { param: 'hero' } },
])('a muted $node has no shape and no time, even in a child', async (step) => {
  const muted = { ...step, mute: true };
  const mix = { node: 'mix', children: [{ nodes: [{ node: 'lens' }, muted] }, { nodes: [step], mute: true }] };
  const { cameras, model, look } = await tapped({ cameras: { a: { params: chase.params, nodes: [muted, mix] } } });
  cameras.activate('a');
  const [{ micros }] = (await look()).instances;
  expect([...micros.keys()]).toEqual(['nodes[1]', 'nodes[1].children[0]', 'nodes[1].children[0].nodes[0]']);
  expect([...micros.values()]).not.toContain(NaN);
  expect(new Set(model.shapes().map(({ label }) => label))).toEqual(new Set(['a']));
});

test('shapes and reads are in the coordinates of the game', async () => {
  const ride = {
    nodes: [
      {
        node: 'rail',
        path: [
          [0, 0, 0],
          [4, 0, 0],
          [8, 0, 0],
        ],
      },
      { node: 'confine', min: [-1, -2, -3], max: [9, 2, 3] },
      { node: 'forceField', center: [5, 0, 0], size: [2, 4, 6] },
      { node: 'compose', screen: [0.2, 0], deadZone: [0.1, 0.3] },
    ],
  };
  const { cameras, spawn, model, look, shapes } = await tapped({ cameras: { chase, ride } });
  const wall = new Mesh(new BoxGeometry(20, 20, 1));
  wall.position.z = 4.5;
  await cameras.addCollider(wall);
  const { object, target } = spawn();
  cameras.activate('chase', { params: { hero: target } });
  await look(0.25);
  cameras.shiftOrigin([100, 0, 0]);
  object.position.x -= 100;
  const reads = [];
  model.onRead(({ pivot, time, origin }) => reads.push([...pivot, time, origin.x]));
  await look(0.5);
  expect(reads).toEqual([near(-100, 1, 0, 0.75, 100)]);
  const [sweep] = shapes('sweep');
  expect(sweep).toMatchObject({ from: near(-100, 1, 0), to: near(-100, 1, 6), radius: 0.5, blocked: true });
  expect(sweep.stop[2]).toBeCloseTo(3.5, 2);
  expect(shapes('frustum')).toMatchObject([{ pose: { position: sweep.stop, fov: 55 }, active: true }]);
  expect(shapes('point')).toMatchObject([{ role: 'pivot', position: near(-100, 1, 0) }]);

  cameras.activate('ride');
  await look();
  const [{ points }] = shapes('line');
  expect([points[0], points.at(-1)]).toEqual([near(-100, 0, 0), near(-92, 0, 0)]);
  expect(shapes('box')).toMatchObject([
    { role: 'confine', min: [-101, -2, -3], max: [-91, 2, 3] },
    { role: 'forceField', min: [-96, -2, -3], max: [-94, 2, 3] },
  ]);
  expect(shapes('zone')).toMatchObject([{ center: [0.2, 0], dead: [0.1, 0.3], soft: null }]);
  await look();
  expect(shapes('line')[0].points).toBe(points);
});
