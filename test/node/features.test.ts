// A worker holds only the features that it is given.
import { openModel } from '../../src/main/inspector/model/index.js';
import * as worker from 'dollygrip/worker';
import { describe, expect, test } from 'vitest';
import { createScene, expectPosition } from '../support/scene.js';

const { boom, fixedPose, impulse, lookInput, offset, serveCameras, serveLeanCameras } = worker;
const nodes = { boom, fixedPose, lookInput, offset };
const cameras = { orbit: { nodes: [{ node: 'lookInput' }, { node: 'boom' }] } };
const lift = { nodes: [{ node: 'offset', position: [0, 1, 0] }], fadeIn: 0 };

const start = (catalog, options = {}) =>
  createScene({ cameras, contexts: ['game', 'scene'], inline: () => ({ default: catalog }), ...options });

/** A call that needs each feature. */
const CALLS = {
  actions: (service) => service.turnTo([90, 0], { duration: 0 }),
  inspection: (service) => openModel(service).close(),
  modifiers: (service) => service.addModifier({ node: 'boom', inputs: { offset: [0, 0, 2] } }),
  saving: async (service) => service.restore(await service.snapshot()),
  selection: (service) => service.select({ rules: [{ camera: 'orbit' }] }),
  sequences: (service) => service.playSequence({ context: 'scene', shots: [{ camera: 'orbit', duration: 1 }] }),
  shake: (service) => service.impulse(),
};

test('a worker with no features activates, blends and inspects', async () => {
  const { cameras: service, step } = await start(serveLeanCameras({ nodes }));
  service.activate('orbit');
  service.look(90, 0);
  expectPosition(step(), [5, 0, 0]);
  expect(await service.inspect()).toMatchObject({ liveCameras: 1 });
  expect([service.layers, service.occluders]).toEqual([[], []]);
});

describe.for(Object.entries(CALLS))('the feature %s', ([name, call]) => {
  async function play(catalog) {
    const { cameras: service, step, events } = await start(catalog);
    service.activate('orbit');
    step();
    const outcome = await Promise.resolve()
      .then(() => call(service))
      .then(
        () => 'taken',
        ({ message }) => message,
      );
    expect(step().ready).toBe(true);
    expect(events.filter(({ code }) => code)).toEqual([]);
    return outcome;
  }

  test('is named by a call that needs it, and the service goes on', async () => {
    expect(await play(serveLeanCameras({ nodes }))).toContain(`does not hold the feature "${name}"`);
  });

  test('is enough for that call', async () => {
    expect(await play(serveLeanCameras({ nodes, features: [{ ...worker }[name]] }))).toBe('taken');
  });

  test('comes with serveCameras, and with a module that only exports its nodes', async () => {
    expect([await play(serveCameras({ nodes })), await play({ nodes })]).toEqual(['taken', 'taken']);
  });
});

test('patches in the options are refused at the start without their feature, and run with it', async () => {
  const options = { patches: { lift } };
  await expect(start(serveLeanCameras({ nodes }), options)).rejects.toThrow('the feature "patches"');
  const { cameras: service, step } = await start(serveLeanCameras({ nodes, features: [worker.patches] }), options);
  service.activate('orbit');
  service.addPatch('lift');
  expectPosition(step(), [0, 1, 5]);
});

test('a node that shakes brings its feature', async () => {
  const shaken = { nodes: [{ node: 'impulse' }] };
  const { cameras: service, step } = await start(serveLeanCameras({ nodes: { impulse } }), { cameras: { shaken } });
  service.activate('shaken');
  service.impulse({ shape: 'bump', direction: [1, 0, 0], strength: 2, duration: 1 });
  expectPosition(step(0.5), [2, 0, 0]);
});

test.for(['modifiers', 'sequences', 'shake'])('a snapshot that needs %s is refused without it', async (name) => {
  const full = await start(serveCameras({ nodes }));
  full.cameras.activate('orbit');
  CALLS[name](full.cameras);
  full.step();
  const lean = await start(serveLeanCameras({ nodes, features: [worker.saving, worker.actions, worker.selection] }));
  await expect(lean.cameras.restore(await full.cameras.snapshot())).rejects.toThrow(
    /^snapshot.*does not hold the feature/,
  );
});

test('something that is no feature is refused', async () => {
  await expect(start(serveLeanCameras({ nodes, features: ['shake' as any] }))).rejects.toThrow(
    'serveCameras.features[0]: expected a feature from dollygrip/worker, got "shake"',
  );
});
