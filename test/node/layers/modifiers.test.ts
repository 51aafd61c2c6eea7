import { describe, expect, it } from 'vitest';
import { RATES } from '../../support/rig.js';
import { DT, expectPosition, expectRotation } from '../../support/scene.js';
import { createStage, fixedAt, linear, orbit, smooth } from './stage.js';

const wide = (fov, rest = {}) => ({ node: 'lens', inputs: { fov }, ...rest });

describe('a modifier', () => {
  it.each(Object.entries(RATES))('blends in and out along a smooth step at %s', async (_, dts) => {
    const { cameras, play } = await createStage({ main: orbit() });
    const sprint = cameras.addModifier(wide(74, { duration: 0.4 }));
    for (const { fov, time } of play(0.5, dts)) expect(fov).toBeCloseTo(50 + 24 * smooth(time / 0.4), 9);
    sprint.remove();
    expect(sprint.alive).toBe(false);
    for (const { fov, time } of play(0.5, dts)) expect(fov).toBeCloseTo(74 - 24 * smooth(time / 0.4), 9);
    expect(await cameras.inspect()).not.toHaveProperty('modifiers');
  });

  it('fades out from where it had got to, and a second one overlaps it', async () => {
    const { cameras, play } = await createStage({ main: orbit() });
    const first = cameras.addModifier(wide(80, { duration: 1 }));
    play(0.25);
    first.remove();
    cameras.addModifier(wide(80, { duration: 0.5 }));
    for (const { fov, time } of play(1)) {
      const under = 50 + 30 * smooth(0.25) * (1 - smooth(time));
      expect(fov).toBeCloseTo(under + (80 - under) * smooth(time / 0.5), 9);
    }
  });

  it("keeps the instance and the player's heading, and goes on taking input", async () => {
    const { cameras, play, step, handle, events } = await createStage({ main: orbit([0, 0, 4], [], { yaw: 10 }) });
    cameras.look(50, 0);
    step();
    cameras.addModifier({ node: 'boom', inputs: { offset: [0, 0, 9] }, duration: 0.5 });
    cameras.addModifier({ node: 'lookInput', inputs: { yaw: -90, maxPitch: 40 } });
    for (const pose of play(1, [DT], () => cameras.look(0.5, 0))) {
      const [yaw, length] = [60 + 30 * pose.time, 4 + 5 * smooth(pose.time / 0.5)];
      expectRotation(pose, [yaw, 0, 0]);
      expectPosition(pose, [length * Math.sin((yaw * Math.PI) / 180), 0, length * Math.cos((yaw * Math.PI) / 180)]);
      expect(pose.cut).toBe(false);
    }
    expect(handle.alive).toBe(true);
    expect(events.map(({ type }) => type)).toEqual(['activated']);
  });

  it('wins by priority on each input, and by being the newest among equals', async () => {
    const { cameras, step } = await createStage({ main: orbit() });
    const high = cameras.addModifier(wide(30, { priority: 2, duration: 0 }));
    cameras.addModifier({ node: 'lens', inputs: { fov: 60, near: 0.5 }, duration: 0 });
    expect(step()).toMatchObject({ fov: 30, near: 0.5 });
    const newer = cameras.addModifier(wide(65, { duration: 0 }));
    cameras.addModifier(wide(100, { priority: -1, duration: 0 }));
    expect(step().fov).toBe(30);
    high.remove();
    expect(step().fov).toBe(65);
    newer.remove();
    expect(step().fov).toBe(60);
  });

  it('changes cameras with a matching tag, later ones too, and none that has a lifetime', async () => {
    const { cameras, step, activate } = await createStage({ main: orbit(), other: fixedAt([0, 0, 0], 40) });
    cameras.addModifier(wide(70, { tags: ['vehicle', 'play'], duration: 0 }));
    expect(step().fov).toBe(70);
    activate('other');
    expect(step().fov).toBe(40);
    activate('main');
    expect(step().fov).toBe(70);
    activate('main', { context: 'cutscene', lifetime: 5 });
    cameras.addModifier(wide(20, { duration: 0 }));
    expect(step().fov).toBe(50);
    cameras.pop();
    expect(step().fov).toBe(20);
  });

  it('leaves a blend between cameras to its own time', async () => {
    const { cameras, play, activate } = await createStage({ a: fixedAt([0, 0, 0], 40), b: fixedAt([8, 0, 0], 60) });
    activate('b', { transition: linear(1) });
    cameras.addModifier(wide(90, { duration: 0.25 }));
    for (const pose of play(1)) {
      const under = 40 + 20 * pose.time;
      expect(pose.fov).toBeCloseTo(under + (90 - under) * smooth(pose.time / 0.25), 9);
      expectPosition(pose, [8 * pose.time, 0, 0]);
    }
  });

  it('blends from a parameter as that changes, and gives it back', async () => {
    const main = { params: { fov: { type: 'number' } }, nodes: [{ node: 'lens', fov: { param: 'fov', default: 40 } }] };
    const { cameras, play, handle } = await createStage({ main });
    const modifier = cameras.addModifier(wide(80, { duration: 1 }));
    for (const { fov, time } of play(1, [DT], (at) => handle.set('fov', 40 + 10 * at)))
      expect(fov).toBeCloseTo(40 + 10 * time + (40 - 10 * time) * smooth(time), 9);
    modifier.remove();
    expect(play(1.5).at(-1).fov).toBeCloseTo(50, 9);
  });

  it('blends an input that the camera did not give, both ways', async () => {
    const { cameras, play } = await createStage({ main: { nodes: [{ node: 'lens', near: 0.2 }] } });
    const modifier = cameras.addModifier(wide(90, { duration: 0.5 }));
    for (const { fov, time } of play(1)) expect(fov).toBeCloseTo(50 + 40 * smooth(time / 0.5), 9);
    modifier.remove();
    for (const { fov, time } of play(1)) expect(fov).toBeCloseTo(90 - 40 * smooth(time / 0.5), 9);
  });

  it('blends a change of target, and turns back in mid-blend with no jump', async () => {
    const { cameras, play, spawn } = await createStage({ main: orbit() });
    const modifier = cameras.addModifier({ node: 'follow', inputs: { target: spawn(6, 0, 0).target }, duration: 1 });
    for (const pose of play(0.5)) expectPosition(pose, [6 * smooth(pose.time), 0, 4]);
    modifier.remove();
    for (const pose of play(1.5)) expectPosition(pose, [3 * (1 - smooth(pose.time)), 0, 4]);
  });

  it('turns a rotation the short way', async () => {
    const { cameras, play } = await createStage({ main: { nodes: [{ node: 'fixedPose', rotation: [160, 0, 0] }] } });
    cameras.addModifier({ node: 'fixedPose', inputs: { rotation: [-170, 0, 0] }, duration: 0.5 });
    for (const pose of play(0.6)) expectRotation(pose, [160 + 30 * smooth(pose.time / 0.5), 0, 0]);
  });

  it('does not put a colliding camera through a wall', async () => {
    const { cameras, play } = await createStage({ main: orbit([0, 0, 2], [{ node: 'collisionPush' }]) });
    await cameras.addCollider({ type: 'box', size: [40, 40, 1], position: [0, 0, 5.5] });
    cameras.addModifier({ node: 'boom', inputs: { offset: [0, 0, 12] }, duration: 0.5 });
    const poses = play(3);
    for (const { position } of poses) expect(position.z).toBeLessThanOrEqual(4.8 + 1e-3);
    expectPosition(poses.at(-1), [0, 0, 4.8], 2e-3);
  });

  it('belongs to one view, and blends on real time under a paused game', async () => {
    const { cameras, activate } = await createStage({ main: orbit() });
    const second = cameras.addView();
    activate('main', { context: 'menu' }, second);
    const modifier = second.addModifier(wide(70, { duration: 1, tags: ['play'], priority: 3 }));
    cameras.submit(0, 0.25);
    expect([cameras.read().fov, second.read().fov]).toEqual([50, 50 + 20 * smooth(0.25)]);
    expect((await second.inspect()).modifiers).toEqual([
      { node: 'lens', inputs: ['fov'], tags: ['play'], priority: 3, weight: smooth(0.25) },
    ]);
    expect([cameras.layers, second.layers]).toEqual([[], [modifier]]);
    second.remove();
    cameras.submit(0);
    cameras.read();
    expect(modifier.alive).toBe(false);
    expect(second.addModifier(wide(70)).alive).toBe(false);
  });

  it.each([
    [{ node: 'lense', inputs: { fov: 70 } }, 'addModifier: there is no node "lense"; did you mean "lens"?'],
    [{ node: 'lens', inputs: { fow: 70 } }, 'inputs.fow: "lens" has no such input; did you mean "fov"?'],
    [{ node: 'lens', fov: 70 }, 'options.fov: no such key'],
    [{ node: 'lens' }, 'inputs: at least one value is needed'],
    [wide(200), 'inputs.fov: expected a finite number, at least 0.001 and at most 179.999, got 200'],
    [wide(70, { duration: -1 }), 'options.duration: expected a finite number, at least 0, got -1'],
    [wide(70, { priority: NaN }), 'options.priority: expected a finite number, got NaN'],
    [wide(70, { tags: 'play' }), 'options.tags: expected an array, got "play"'],
    [undefined, 'options: expected an object, got undefined'],
  ])('refuses %j, and changes nothing', async (options, message) => {
    const { cameras, play } = await createStage({ main: orbit() });
    expect(() => cameras.addModifier(options)).toThrow(message);
    expect([play(1).at(-1).fov, cameras.layers]).toEqual([50, []]);
  });

  it('counts toward a limit until it has faded, and dies with the service', async () => {
    const { cameras, play } = await createStage({ main: orbit() });
    for (let i = 0; i < 128; i++) cameras.addModifier(wide(70)).remove();
    expect(() => cameras.addModifier(wide(70))).toThrow('limit of 128 modifiers, patches and actions in a view');
    play(0.5);
    const modifier = cameras.addModifier(wide(70));
    cameras.dispose();
    expect([modifier.alive, cameras.addModifier(wide(70)).alive]).toEqual([false, false]);
  });
});
