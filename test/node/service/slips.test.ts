import { builtInNodes, defineNode, Vector3 } from 'dollygrip/worker';
import { Object3D } from 'three';
import { expect, it } from 'vitest';
import { createRig, follow } from '../../support/rig.js';
import { createScene, expectPosition } from '../../support/scene.js';

const chase = [follow({ id: 'body', offset: [0, 1, 0] }), { node: 'lookInput' }, { node: 'boom', offset: [0, 0, 3] }];

it('holds its place when activated, again and again, on a released target', async () => {
  const rig = await createRig({ chase });
  rig.hero.object.position.set(12, 0, -4);
  rig.activate('chase');
  rig.step();
  rig.hero.target.release();
  for (let i = 0; i < 3; i++) {
    rig.activate('chase');
    expectPosition(rig.step(), [12, 1, -1]);
  }
});

async function runAfterFixedPose(tick) {
  const scene = await createScene({
    inline: () => ({ nodes: { ...builtInNodes, own: defineNode({ tick }) } }),
    cameras: { a: { nodes: [{ node: 'fixedPose', position: [1, 2, 3] }, { node: 'own' }] } },
  });
  scene.cameras.activate('a');
  return { ...scene, pose: scene.step() };
}

it.each(['position', 'pivot', 'aim', 'quaternion'])('fails a node that replaces pose.%s', async (field) => {
  const { eventsOf } = await runAfterFixedPose((_, pose) => void (pose[field] = new Vector3()));
  expect(eventsOf('error')).toMatchObject([{ code: 'node-failed', message: expect.stringContaining(field) }]);
});

it('never publishes a lens whose projection is singular', async () => {
  const { pose } = await runAfterFixedPose((_, own) => void Object.assign(own, { fov: -5, near: -1, far: -2 }));
  expect([pose.fov > 0, pose.near > 0, pose.far > pose.near]).toEqual([true, true, true]);
});

it('names the fix for likely slips', async () => {
  await expect(createRig({ a: [{ type: 'follow' }] })).rejects.toThrow('write { node: "follow" }');
  const rig = await createRig({ chase: { params: { hero: { type: 'target', required: true } }, nodes: chase } });
  expect(() => rig.activate('chase', { params: { hero: new Object3D() } })).toThrow('track(object)');
  expect(() => rig.activate('chase', { transition: { type: 'cut' } })).toThrow('write the string "cut"');
  expect(() => rig.activate('chase').set('hero', null)).toThrow('required');
});

it("shows a watch's value to a console or to JSON", async () => {
  const rig = await createRig({ chase });
  const pivot = rig.activate('chase').watch('body.pivot');
  rig.step();
  expect(JSON.parse(JSON.stringify(pivot))).toEqual({ value: { x: 0, y: 1, z: 0 } });
});
