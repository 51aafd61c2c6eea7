import { describe, expect, test } from 'vitest';
import { EVENT_RING_WORDS, WINDOW_WORDS } from '../../shared/records.js';
import { DT, expectPosition, seeded } from '../support/scene.js';
import { createGame, THREADED } from './support/game.js';

/** Sums ticks into one entry for each stretch between an activation, a pop or a teleport and the next. */
function stretchesOf(ticks) {
  const stretches = [];
  for (const { fresh, dt, yaw, pitch, value, x } of ticks) {
    if (fresh) stretches.push({ dt: 0, yaw: 0, pitch: 0 });
    const sum = stretches.at(-1);
    Object.assign(sum, { dt: sum.dt + dt, yaw: sum.yaw + yaw, pitch: sum.pitch + pitch, value, x });
  }
  return stretches;
}

describe.for(THREADED)('on %s', (transport) => {
  test('a burst at a stalled worker loses no time, input or command, and moves none across a break', async () => {
    const { cameras, ticks, stall, resume, spawn, eventsOf } = await createGame(transport);
    const { object, target } = spawn();
    const random = seeded(5);
    // Multiples of 1/1024 add up exactly, in any grouping.
    const amount = () => Math.floor(random() * 64) / 1024;
    const [sent, handles, live] = [[], [], []];
    const activate = (context, depth) =>
      handles.push((live[depth] = cameras.activate('probe', { context, params: { target } })));
    const breaks = [
      () => activate('gameplay', 0),
      () => target.warp(),
      () => activate('cutscene', 1),
      () => target.warp(),
      () => live.pop() && cameras.pop(),
    ];

    stall();
    let last;
    for (let stretch = 0; stretch < 200; stretch++) {
      breaks[stretch % breaks.length]();
      for (let i = 0, frames = 1 + Math.floor(random() * 300); i < frames; i++) {
        const tick = { fresh: i === 0, dt: amount(), yaw: amount(), pitch: -amount(), value: random(), x: random() };
        object.position.x = tick.x;
        live.at(-1).set('value', tick.value);
        cameras.look(tick.yaw, tick.pitch);
        last = cameras.submit(tick.dt);
        sent.push(tick);
      }
    }
    expect(cameras.read().ready, 'the worker is still in its first frame').toBe(false);
    resume();
    await cameras.settled();

    expect([last, cameras.read().frame]).toEqual([sent.length + 1, sent.length + 1]);
    await expect.poll(() => stretchesOf(ticks), { timeout: 10_000 }).toEqual(stretchesOf(sent));
    expect(ticks.length, 'waiting frames merged').toBeLessThan(sent.length / 4);
    expect(eventsOf('activated').map((event) => handles.indexOf(event.handle))).toEqual([-1, ...handles.keys()]);
    expect([eventsOf('popped').length, eventsOf('destroyed').length]).toEqual([40, 80]);
  });

  test('what is set once, among frames that merge, still arrives', async () => {
    const { cameras, ticks, stall, resume, spawn } = await createGame(transport);
    stall();
    const handle = cameras.activate('probe');
    const calls = [
      () => handle.set('text', 'a long first draft'),
      () => handle.set('value', 3),
      () => handle.set('text', 'final'),
      () => handle.set('target', spawn(9).target),
      () => cameras.setViewport(300, 100),
      () => cameras.look(12, 0),
    ];
    for (let i = 0; i < WINDOW_WORDS; i++) cameras.submit(0);
    for (const call of calls) {
      call();
      for (let i = 0; i < 3; i++) cameras.submit(0.25);
    }
    resume();
    await cameras.settled();
    expect(cameras.read().aspect).toBe(3);
    await expect
      .poll(() => ticks.at(-1), { timeout: 10_000 })
      .toMatchObject({ text: 'final', value: 3, x: 9, yaw: 12, dt: 4.5 });
  });

  test('reading is enough to send the frames that wait', async () => {
    const { cameras, stall, resume } = await createGame(transport);
    stall();
    cameras.activate('rise');
    for (let i = 0; i < WINDOW_WORDS; i++) cameras.submit(1 / 1024);
    resume();
    await expect.poll(() => cameras.read().frame, { timeout: 10_000 }).toBe(WINDOW_WORDS + 1);
    expect(cameras.read().position.y).toBe((4 * WINDOW_WORDS) / 1024);
  });

  test('past 4,096 waiting commands a call throws, and those before it all arrive', async () => {
    const { cameras, stall, resume, eventsOf } = await createGame(transport);
    stall();
    let accepted = 0;
    expect(() => {
      for (; accepted < 50_000; accepted++) {
        cameras.activate('rise');
        cameras.submit(DT);
      }
    }).toThrow(/4,096 commands/);
    expect(accepted).toBeGreaterThanOrEqual(4096);
    resume();
    await cameras.settled();
    expect(eventsOf('activated')).toHaveLength(1 + accepted);
    expect(cameras.activate('rise').alive).toBe(true);
  });

  test('commands and events stay in order while both rings wrap many times', async () => {
    const { cameras, events } = await createGame(transport);
    const expected = [];
    for (let i = 0; i < 12_000; i++) {
      const handle = cameras.activate('rise', { context: 'cutscene' });
      cameras.pop();
      const frame = cameras.submit(DT);
      expected.push(...['activated', 'popped', 'destroyed'].map((type) => ({ type, frame, handle })));
      cameras.read(0);
      if (i % 701 === 0) await cameras.settled();
    }
    await cameras.settled();
    expect(events).toHaveLength(expected.length);
    const differs = ({ type, frame, handle }, i) =>
      type !== events[i].type || frame !== events[i].frame || handle !== events[i].handle;
    expect(expected.findIndex(differs)).toBe(-1);
  });

  test('a command longer than its ring arrives whole, and so does an event longer than its own', async () => {
    const { cameras, ticks } = await createGame(transport);
    const random = seeded(8);
    // A word holds eight bytes, and most of these units take three. Lone surrogates and control characters are among them.
    const text = Array.from({ length: WINDOW_WORDS * 7 }, () => String.fromCharCode(random() * 2 ** 16)).join('');
    const handle = cameras.activate('probe', { params: { text }, variables: { note: text } });
    const note = handle.watch('note');
    cameras.submit(DT);
    handle.set('text', `${text}!`);
    cameras.submit(DT);
    await cameras.settled();
    expect(note.value === text).toBe(true);
    await expect.poll(() => ticks.at(-1)?.text === `${text}!`).toBe(true);
    expect(ticks[0].text === text).toBe(true);
  });

  test.for(['settled', 'read'])('more events in a frame than their ring holds all arrive through %s', async (way) => {
    const { cameras, events, eventsOf } = await createGame(transport);
    // Each event takes well over eight words.
    const handles = Array.from({ length: EVENT_RING_WORDS / 8 }, () => cameras.activate('rise'));
    cameras.submit(0.5);
    if (way === 'settled') await cameras.settled();
    else await expect.poll(() => cameras.read() && events.length, { timeout: 10_000 }).toBe(2 * handles.length - 1);
    const order = (type) => eventsOf(type).map((event) => handles.indexOf(event.handle));
    expect(order('activated')).toEqual([...handles.keys()]);
    expect(order('destroyed')).toEqual([...handles.keys()].slice(0, -1));
    expectPosition(cameras.read(), [0, 2, 0]);
  });
});
