import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { DT, expectPosition } from '../../support/scene.js';
import { THREADED } from '../support/game.js';
import { createFaultyScene, sleep } from './faulty-scene.js';

const placed = (x, params = {}) => ({
  params: { ...params, fov: { type: 'number' } },
  nodes: [{ node: 'fixedPose', position: [x, 0, 0] }, { node: 'lookInput' }, { node: 'lens', fov: { param: 'fov' } }],
});

describe.for(THREADED)('on %s', (transport) => {
  test('pins and poses are all of one frame, while the worker runs flat out', async () => {
    const follow = { node: 'follow', target: { param: 'hero' } };
    const long = { params: { hero: { type: 'target' } }, nodes: Array.from({ length: 200 }, () => follow) };
    const { cameras, spawn, frame } = await createFaultyScene(transport, [], { cameras: { long }, hangTimeout: 20 });
    const model = openModel(cameras);
    onTestFinished(() => model.close());
    const { object, target } = spawn(1);
    cameras.activate('long', { params: { hero: target } });
    await frame();
    const [{ id }] = (await model.refresh()).views[0].instances;

    const frames = new Set<number>();
    const check = () => {
      model.update();
      const pins = model.pins(id);
      const seen = new Set(long.nodes.map((_, i) => pins.get(`nodes[${i}].out.pivot`)[0]));
      expect([...seen, model.pose(id).position[0]]).toEqual([model.frame, model.frame]);
      frames.add(model.frame);
    };
    // On `shared` this never yields, so no copy can arrive: each value is read from the blocks themselves.
    for (let submitted = 1; frames.size < 150;) {
      object.position.x = ++submitted;
      cameras.submit(DT);
      while (model.frame < submitted) {
        check();
        cameras.read();
        if (transport !== 'shared') await sleep(0);
      }
    }
    expect(frames.size).toBeGreaterThanOrEqual(150);
  });

  test.for([3, 4, 5, 6])('live defines and the model outlast a worker that fails in frame %d', async (failing) => {
    const options = { cameras: { a: placed(1) } };
    const { cameras, frame, codes } = await createFaultyScene(transport, [{ how: 'throw', frame: failing }], options);
    const model = openModel(cameras);
    onTestFinished(() => model.close());
    const handle = cameras.activate('a', { params: { fov: 30 } });
    await frame();
    cameras.look(40, 0);
    const before = await frame();
    await model.refresh();
    handle.set('fov', 31);
    await cameras.define('a', placed(2, { spare: { type: 'vec3' } }), { live: true });
    cameras.submit(DT);
    await model.redefine({ ...model.definitions, cameras: { a: placed(3, { spare: { type: 'vec3' } }) } });
    cameras.submit(DT);
    handle.set('fov', 32);
    cameras.submit(DT);
    const pose = await frame();
    expectPosition(pose, [3, 0, 0]);
    expect(pose.fov).toBe(32);
    expect(pose.quaternion.y).toBeCloseTo(before.quaternion.y, 12);
    expect(codes()).toEqual(['worker-restarted']);

    await vi.waitUntil(() => (model.update(), model.report.frame === 6 && model.report.restarts === 1));
    expect(model.pins(model.report.views[0].instances[0].id).get('nodes[2].fov')).toBe(32);
    expect(model.problems).toMatchObject([{ code: 'worker-restarted' }]);
  });
});
