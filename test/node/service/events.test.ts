import { createCameraService } from 'dollygrip';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DT, expectPosition } from '../../support/scene.js';
import { createStage, fixedAt, LINEAR } from './cameras.js';

function spyOnConsole(method) {
  const spy = vi.spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** A service that nobody listens to. */
async function createUnheard() {
  const cameras = await createCameraService({ cameras: { left: fixedAt(-4) } });
  onTestFinished(() => cameras.dispose());
  return cameras;
}

const fail = () => {
  throw new Error('spilt coffee');
};

test('events name their frame, view, context, camera and handle', async () => {
  const { cameras, step, events } = await createStage();
  const left = { camera: 'left', context: 'gameplay', handle: cameras.activate('left') };
  step();
  const right = { camera: 'right', context: 'cutscene', handle: null };
  right.handle = cameras.activate('right', { context: 'cutscene', transition: LINEAR });
  step(1);
  cameras.pop();
  step();
  const expected = [
    { type: 'activated', frame: 1, ...left },
    { type: 'activated', frame: 2, ...right },
    { type: 'blendFinished', frame: 2, ...right, transition: 'linear', interrupted: false },
    { type: 'popped', frame: 3, ...right },
    { type: 'destroyed', frame: 3, ...right },
  ];
  expect(events).toMatchObject(expected);
  events.forEach((event, i) => expect(event.handle).toBe(expected[i].handle));
  expect(new Set(events.map((event) => event.view)).size).toBe(1);
  expect(events[0].view).toBeDefined();
});

test.for(['read', 'settled'])('listeners run inside %s, not submit, and miss no frame', async (method) => {
  const { cameras, eventsOf } = await createStage();
  for (let i = 0; i < 50; i++) {
    cameras.activate('left');
    cameras.submit(DT);
  }
  await new Promise((resolve) => setTimeout(resolve));
  expect(eventsOf('activated')).toEqual([]);
  await cameras[method]();
  expect(eventsOf('activated').map((event) => event.frame)).toEqual(Array.from({ length: 50 }, (_, i) => i + 1));
});

test('a listener may unsubscribe itself, twice, without another missing the event', async () => {
  const { cameras, step } = await createStage();
  const [once, always] = [vi.fn(() => (off(), off())), vi.fn()];
  const off = cameras.on('activated', once);
  cameras.on('activated', always);
  cameras.activate('left');
  cameras.activate('right');
  step();
  expect([once.mock.calls.length, always.mock.calls.length]).toEqual([1, 2]);
});

test('a listener that throws is reported, and stops neither the others nor the read', async () => {
  const { cameras, step, eventsOf } = await createStage();
  const after = vi.fn();
  cameras.on('activated', fail);
  cameras.on('activated', after);
  cameras.activate('left');
  expectPosition(step(), [-4, 0, 0]);
  expect(after).toHaveBeenCalledOnce();
  expect(eventsOf('error')).toMatchObject([{ code: 'listener-threw', message: expect.stringContaining('coffee') }]);
});

test('an error listener that throws goes to the console, and starts no loop', async () => {
  const logged = spyOnConsole('error');
  const cameras = await createUnheard();
  cameras.on('activated', fail);
  cameras.on('error', fail);
  cameras.activate('left');
  cameras.submit(DT);
  await cameras.settled();
  expect(logged).toHaveBeenCalledOnce();
});

test('warnings and errors go to the console only while nobody listens', async () => {
  const [warned, logged] = [spyOnConsole('warn'), spyOnConsole('error')];
  const cameras = await createUnheard();
  cameras.on('activated', fail);
  const misbehave = () => {
    cameras.activate('left');
    cameras.pop();
    cameras.submit(DT);
    cameras.read();
    return [warned.mock.calls.length, logged.mock.calls.length];
  };
  expect(misbehave()).toEqual([1, 1]);
  expect(String(warned.mock.calls[0])).toMatch(/base context/);
  expect(String(logged.mock.calls[0])).toMatch(/spilt coffee/);
  const offs = [cameras.on('warning', () => {}), cameras.on('error', () => {})];
  expect(misbehave()).toEqual([1, 1]);
  for (const off of offs) off();
  expect(misbehave()).toEqual([2, 2]);
});

test('a listener may activate, submit and read, and every listener still hears events in order', async () => {
  const { cameras, step } = await createStage();
  const heard = [];
  const off = cameras.on('activated', () => {
    off();
    cameras.activate('right');
    step();
  });
  cameras.on('activated', ({ camera, frame }) => heard.push([camera, frame]));
  cameras.activate('left');
  step();
  expectPosition(step(), [6, 0, 0]);
  expect(heard).toEqual([
    ['left', 1],
    ['right', 2],
  ]);
});

test('a destroyed listener finds the handle dead', async () => {
  const { cameras, step } = await createStage();
  const alive = [];
  cameras.on('destroyed', ({ handle }) => alive.push(handle.alive));
  cameras.activate('left');
  cameras.activate('right');
  step();
  expect(alive).toEqual([false]);
});

test('a listener that disposes the service is the last to run', async () => {
  const warned = spyOnConsole('warn');
  const { cameras, step, events } = await createStage();
  cameras.on('activated', () => cameras.dispose());
  cameras.activate('left');
  cameras.activate('right');
  cameras.pop();
  step();
  expect(events).toHaveLength(1);
  expect(warned).not.toHaveBeenCalled();
});
