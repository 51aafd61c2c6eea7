import { describe, expect, test } from 'vitest';
import { expectPosition } from '../../support/scene.js';
import { box, createStage, renameCamera } from './stage.js';

describe('a running selection', () => {
  async function createZones(params = {}) {
    const stage = await createStage();
    const { object, target } = stage.spawn();
    const zones = stage.cameras.select('zones', { subject: target, params: { hero: target, ...params } });
    stage.step();
    stage.events.length = 0;
    return { ...stage, object, zones, rules: (change) => stage.edit((draft) => change(draft.selections.zones.rules)) };
  }

  test('goes by a volume that has been moved, and restarts no camera until it must', async () => {
    const { zones, rules, step, events } = await createZones();
    const { handles } = zones;
    await rules((list) => (list[1].volume = box(1, 9)));
    expectPosition(step(), [0, 0, 0]);
    expect(events).toEqual([]);
    await rules((list) => (list[1].volume = box(-1, 9)));
    expectPosition(step(), [10, 0, 0]);
    expect([zones.alive, zones.current, ...zones.handles.map((each, i) => each === handles[i])]).toEqual([
      true,
      1,
      true,
      true,
    ]);
  });

  test("keeps the game's state, priorities and handle when rules move", async () => {
    const { zones, rules, step, eventsOf } = await createZones();
    await rules((list) => list.push({ camera: 'left', when: 'map' }, { camera: 'crane', when: 'map' }));
    zones.setState('map');
    zones.setPriority(3, 5);
    expectPosition(step(), [0, 5, 0]);
    const [first] = zones.handles;
    await rules((list) => list.splice(0, 4, list[3], list[2]));
    expectPosition(step(), [0, 5, 0]);
    expect([zones.current, first.alive, eventsOf('activated').length]).toEqual([0, false, 1]);
    zones.setPriority(1, 6);
    expectPosition(step(), [-10, 0, 0]);
    zones.remove();
    expect(zones.alive).toBe(false);
  });

  test.for([false, true])(
    'whose rule has gone, with no other that holds, is ended by activate: restored %s',
    async (restored) => {
      const { cameras, zones, rules, step, object } = await createZones();
      await rules((list) => list.shift());
      expectPosition(step(), [0, 0, 0]);
      const selection = restored
        ? (await cameras.restore(await cameras.snapshot())).find((each) => each.selection).selection
        : zones;
      step();
      expect(selection.alive).toBe(true);
      cameras.activate('left');
      object.position.x = 7;
      expectPosition(step(), [-10, 0, 0]);
      expect(selection.alive).toBe(false);
    },
  );

  test('passes over the priority of a rule that has gone', async () => {
    const { zones, rules, step } = await createZones();
    await rules((list) => list.pop());
    zones.setPriority(1, 5);
    expectPosition(step(), [0, 0, 0]);
    expect(() => zones.setPriority(2, 5)).toThrow('setPriority: rule');
  });

  test('leaves a rule that has gone at once, whatever its least length', async () => {
    const { edit, step } = await createZones();
    await edit(({ selections }) => (selections.zones = { rules: [{ camera: 'left' }], minShotLength: 9 }));
    expectPosition(step(), [-10, 0, 0]);
  });

  test('gives a new rule what the game gave, from the origin that it had then', async () => {
    const { cameras, zones, rules, step } = await createZones({ at: [1, 2, 3] });
    zones.set('fov', 33);
    cameras.shiftOrigin([100, 0, 0]);
    await rules((list) => list.push({ camera: 'crane', priority: 1 }));
    expectPosition(step(), [-99, 2, 3]);
    await rules((list) => list.push({ camera: 'chase', priority: 2 }));
    expect(step().fov).toBe(33);
  });

  test("takes an edited value, and keeps one that the game set on a rule's handle", async () => {
    const { zones, rules, step } = await createZones();
    await rules((list) => (list[0].params = { fov: 20 }));
    expect(step().fov).toBe(20);
    zones.handles[0].set('fov', 25);
    await rules((list) => (list[0].priority = 1));
    expect(step().fov).toBe(25);
    await rules((list) => delete list[0].params);
    expect(step().fov).toBe(50);
  });

  test('follows a rename of itself and of its camera', async () => {
    const { edit, step, eventsOf } = await createZones();
    await edit((draft) => renameCamera(draft, 'chase', 'follower'));
    await edit((draft) => renameCamera(draft, 'zones', 'rooms'));
    await edit((draft) => (draft.selections.rooms.params = { fov: 20 }));
    expect([step().fov, eventsOf('activated')]).toEqual([20, []]);
  });

  test('refuses a change that needs more than the game gave', async () => {
    const { edit, step } = await createZones();
    const needy = edit((draft) => (draft.cameras.right.params = { foe: { type: 'target', required: true } }));
    await expect(needy).rejects.toMatchObject({
      needsRestart: true,
      message: expect.stringContaining('rules[1].params.foe'),
    });
    expectPosition(step(), [0, 0, 0]);
  });

  test('still follows its definition after a restore', async () => {
    const { cameras, rules, step } = await createZones({ fov: 33 });
    const [{ selection }] = await cameras.restore(JSON.stringify(await cameras.snapshot()));
    await rules((list) => list.push({ camera: 'chase', volume: box(-1, 1) }));
    expect([step().fov, selection.current]).toEqual([33, 2]);
  });

  test('ends as usual if the game displaces it in the frame of a change', async () => {
    const { cameras, zones, rules, step } = await createZones();
    cameras.activate('left');
    await rules((list) => list.unshift({ camera: 'crane' }));
    expectPosition(step(), [-10, 0, 0]);
    expect([zones, ...zones.handles].map(({ alive }) => alive)).toEqual([false, false, false, false]);
    expect(cameras.core.cameras.watches.size).toBe(0);
  });
});

describe('a playing sequence', () => {
  async function createIntro() {
    const stage = await createStage();
    stage.cameras.activate('right');
    const intro = stage.cameras.playSequence('intro');
    stage.step(1);
    return { ...stage, intro, shots: (change) => stage.edit((draft) => change(draft.sequences.intro.shots)) };
  }

  test('takes a change to what is to come with no cut', async () => {
    const { intro, shots, step } = await createIntro();
    await shots((list) => {
      list[0].duration = 3;
      list[1] = { camera: 'crane', duration: 5 };
    });
    expect(step(1)).toMatchObject({ position: { y: 4 }, cut: false });
    expectPosition(step(2), [0, 5, 0]);
    expect([intro.duration, intro.time]).toEqual([8, 4]);
    step(4);
    expect(await intro.finished).toBe('finished');
  });

  test('keeps its time and its pause, and cuts to a moment that has changed', async () => {
    const { intro, shots, step } = await createIntro();
    intro.pause();
    await shots((list) => (list[0].keys.at[1][1] = [0, 20, 0]));
    expect(step(1)).toMatchObject({ position: { y: 5 }, cut: true });
    await shots((list) => list.shift());
    expectPosition(step(1), [-10, 0, 0]);
    expect([intro.alive, intro.time, intro.current]).toEqual([true, 1, 0]);
  });

  test('ends if it is now over', async () => {
    const { intro, shots, step } = await createIntro();
    await shots((list) => list.splice(0, 2, { camera: 'left', duration: 0.5 }));
    step(0);
    expect(await intro.finished).toBe('finished');
    expectPosition(step(), [10, 0, 0]);
  });

  test('takes a keyed parameter that is renamed in its camera too', async () => {
    const { edit, step } = await createIntro();
    await edit((draft) => renameCamera(draft, 'at', 'place'));
    expectPosition(step(1), [0, 4, 0]);
  });

  test.each([
    ['needs a target that the game did not give', (all) => (all.intro.shots[1].camera = 'chase')],
    ['has gone', (all) => delete all.intro],
  ])('finishes as it was if it %s', async (_, change) => {
    const { intro, edit, step } = await createIntro();
    await edit((draft) => change(draft.sequences));
    expectPosition(step(4), [-10, 0, 0]);
    step(1);
    expect(await intro.finished).toBe('finished');
  });
});
