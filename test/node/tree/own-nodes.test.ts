import { defineNode, pin } from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { expectPosition, expectRotation } from '../../support/scene.js';
import { createStage } from './stage.js';

const HOOKS = ['start', 'preTick', 'tick', 'postTick'];

/** A stage whose camera `shot` is made of `steps`. */
const stageOf = (nodes, steps, rest = {}) => createStage({ nodes, cameras: { shot: { nodes: steps, ...rest } } });

/** A node whose every hook calls `note` with its own name and the node's label. */
const loggerOf = (note) => ({
  inputs: { label: pin.string() },
  ...Object.fromEntries(HOOKS.map((hook) => [hook, ({ label }) => note(`${hook} ${label}`)])),
});

const logged = (label) => ({ node: 'logger', label });

describe("a camera's tick", () => {
  const TICK = ['preTick 1', 'preTick 2', 'tick 1', 'tick 2', 'postTick 1', 'postTick 2'];
  const START = [...HOOKS.map((hook) => `${hook} 0`), 'start 1', 'start 2'];
  const withLogger = (note) => stageOf({ logger: loggerOf(note) }, ['1', '2'].map(logged), { onStart: [logged('0')] });

  test('runs onStart and start once, then every preTick, the nodes in order, and every postTick', async () => {
    const log = [];
    const { show, step } = await withLogger((line) => log.push(line));
    show('shot');
    step();
    expect(log).toEqual([...START, ...TICK, ...TICK]);
  });

  test.each(['tick 0', 'start 2', 'preTick 1'])('repeats no start-up step after a throw in "%s"', async (failing) => {
    const log = [];
    let throws = 2;
    const { show, step } = await withLogger((line) => {
      if (line === failing && throws-- > 0) throw new Error('not yet');
      log.push(line);
    });
    show('shot');
    step();
    step();
    expect(log).toEqual([...START, ...TICK]);
  });

  test('starts each time from the place and turn at activation, with the default lens', async () => {
    const nudge = defineNode({ tick: (_, pose) => void (pose.position.y += 1) });
    const { show, step } = await createStage({
      lens: { fov: 70 },
      nodes: { nudge },
      cameras: {
        before: {
          nodes: [
            { node: 'fixedPose', position: [1, 2, 3], rotation: [40, 10, 5] },
            { node: 'lens', fov: 20 },
          ],
        },
        shot: { nodes: [{ node: 'nudge' }, { node: 'nudge' }] },
      },
    });
    show('before');
    show('shot');
    for (const pose of [step(), step()]) {
      expectPosition(pose, [1, 4, 3]);
      expectRotation(pose, [40, 10, 5]);
      expect(pose.fov).toBe(70);
    }
  });

  test('tells a node the time, the aspect, the input and the last pose', async () => {
    const seen = [];
    const spy = defineNode({
      tick(_, pose, { dt, aspect, input, lastPose, first }) {
        seen.push([dt, aspect, input.yaw, input.pitch, lastPose.position.x, first]);
        pose.position.x = lastPose.position.x + 7;
      },
    });
    const { cameras, show, step } = await stageOf({ spy }, [{ node: 'spy' }]);
    show('b');
    show('shot');
    cameras.setViewport(300, 100);
    cameras.look(1, 2);
    cameras.look(3, 4);
    step(0.25);
    step(0.5);
    expect(seen).toEqual([
      [0, 16 / 9, 0, 0, 100, true],
      [0.25, 3, 4, 6, 107, false],
      [0.5, 3, 0, 0, 114, false],
    ]);
  });

  test('carries the heading and the free pivot between nodes and frames', async () => {
    const ride = defineNode({ tick: (_, pose, frame) => void pose.position.copy(frame.freePivot) });
    const steer = defineNode({
      tick(_, __, { heading, freePivot }) {
        heading.yaw += 10;
        freePivot.z += 2;
      },
    });
    const steps = ['lookInput', 'ride', 'steer'].map((node) => ({ node }));
    const { show, step } = await stageOf({ ride, steer }, steps);
    show('b');
    show('shot');
    step();
    const pose = step();
    expectRotation(pose, [20]);
    expectPosition(pose, [100, 0, 4]);
  });
});

describe("a game's own node", () => {
  test('shadows a built-in one', async () => {
    const fixedPose = defineNode({
      inputs: { position: pin.point() },
      tick: ({ position }, pose) => void pose.position.copy(position).negate(),
    });
    const { cameras, stepX } = await createStage({ nodes: { fixedPose } });
    cameras.activate('b');
    expect(stepX(0)).toBe(-100);
  });

  test.each([
    ['throws', () => JSON.parse('{'), /JSON/],
    ['leaves NaN in the pose', (_, pose) => (pose.fov = NaN), /not finite/],
    ['writes NaN to its state', ({ state }) => (state.count = NaN), /"count".*not finite/],
    ['writes NaN to an output', ({ out }) => (out.spot.x = Infinity), /"spot".*not finite/],
    ['replaces a vector', ({ out }) => (out.spot = {}), /spot\.copy/],
    ['outputs a struct of another type', ({ out }) => (out.curve = 'steep'), /"curve" takes a curve, not "steep"/],
    ['outputs a struct that is not JSON', ({ out }) => (out.curve = [[0n, 1n]]), /BigInt/],
    ['picks no option', ({ state }) => (state.side = 'up'), /no option "up"/],
  ])('that %s holds the last pose, is reported once, and can recover', async (_, misbehave: any, message) => {
    const flaky = defineNode({
      outputs: { spot: pin.point(), curve: pin.curve() },
      state: { count: pin.number(), side: pin.choice(['left', 'right']) },
      tick(pins, pose, frame) {
        pose.position.x = ++pins.state.count;
        if (frame.dt === 2) misbehave(pins, pose);
      },
    });
    const { cameras, stepX, eventsOf } = await stageOf({ flaky }, [{ node: 'lens' }, { node: 'flaky' }]);
    cameras.activate('shot');
    expect([1, 2, 2, 1].map(stepX)).toEqual([1, 1, 1, 4]);
    const errors = eventsOf('error');
    expect(errors).toMatchObject([{ code: 'node-failed', node: 'flaky', camera: 'shot', frame: 2 }]);
    expect(errors[0].message).toMatch(message);
    expect(errors[0].message).toContain('cameras.shot.nodes[1]');
  });

  test('that never succeeds gives no pose, and its lifetime still ends', async () => {
    const broken = defineNode({ tick: () => void JSON.parse('{') });
    const { cameras, step, news } = await stageOf({ broken }, [{ node: 'broken' }]);
    cameras.activate('shot', { context: 'scene', lifetime: 1 });
    expect(step(1).ready).toBe(false);
    expect(news()).toEqual(['activated shot', 'error node-failed', 'popped shot', 'destroyed shot']);
  });
});
