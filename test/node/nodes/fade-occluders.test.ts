import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, PlaneGeometry } from 'three';
import { expect, it } from 'vitest';
import { createRig, FOE, follow } from '../../support/rig.js';
import { expectPosition } from '../../support/scene.js';

const cube = (x, y, z) => new Mesh(new BoxGeometry()).translateX(x).translateY(y).translateZ(z);

/** The camera is 8 m behind the hero, who is at the origin. */
async function start(meshes, inputs = {}, ...before) {
  const nodes = [follow(), { node: 'boom', offset: [0, 0, 8] }, ...before];
  const rig = await createRig({ camera: [...nodes, { node: 'fadeOccluders', id: 'fade', ...inputs }], bare: nodes });
  const collider = await rig.cameras.addCollider(new Group().add(...meshes));
  const count = rig.activate('camera').watch('fade.count');
  const hidden = () => {
    rig.step();
    return new Set(rig.cameras.occluders.map(({ object }) => object));
  };
  return { ...rig, collider, count, hidden };
}

it('reports each mesh within the radius of the line of sight, and leaves the camera alone', async () => {
  const between = [cube(0, 0, 2), cube(0.85, 0, 5)];
  const rig = await start([...between, cube(0.95, 0, 4), cube(0, 0, -2), cube(0, 0, 10)], { radius: 0.4 });
  expect(rig.hidden()).toEqual(new Set(between));
  expect(rig.count.value).toBe(2);
  expect(rig.cameras.occluders[0].collider).toBe(rig.collider);
  expectPosition(rig.step(), [0, 0, 8]);
});

it('keeps one list until it changes', async () => {
  const rig = await start([cube(0, 0, 2)]);
  rig.step();
  const list = rig.cameras.occluders;
  rig.play(0.2);
  expect(rig.cameras.occluders).toBe(list);
  rig.hero.object.position.x = 3;
  expect(rig.hidden().size).toBe(0);
  expect(list).toHaveLength(1);
});

it.each([
  ['the collider is removed', (rig) => rig.collider.remove()],
  ['another camera takes over', (rig) => rig.activate('bare')],
])('reports nothing once %s', async (_, change) => {
  const rig = await start([cube(0, 0, 2)]);
  expect(rig.hidden().size).toBe(1);
  change(rig);
  expect(rig.hidden().size).toBe(0);
});

it('names the instance', async () => {
  const row = new InstancedMesh(new BoxGeometry(), undefined, 4);
  for (let i = 0; i < 4; i++) row.setMatrixAt(i, new Matrix4().makeTranslation(3 * (i - 2), 0, 4));
  const rig = await start([row]);
  rig.step();
  expect(rig.cameras.occluders.map(({ instanceId }) => instanceId)).toEqual([2]);
});

it('minds only its layers', async () => {
  const rig = await start([cube(0, 0, 2)], { layers: 4 });
  const leaves = cube(0, 0, 5);
  await rig.cameras.addCollider(leaves, { layers: 6 });
  expect(rig.hidden()).toEqual(new Set([leaves]));
});

it("looks to a target, past its own body and the followed one's", async () => {
  const wall = cube(0, 0, -5);
  const rig = await start([wall], { target: FOE });
  for (const { object } of [rig.hero, rig.foe]) await rig.cameras.addCollider(object.add(cube(0, 0, 0)));
  expect(rig.hidden()).toEqual(new Set([wall]));
});

it('looks along the axis of an orthographic view', async () => {
  const [ahead, slanted] = [cube(6, 0, 4), cube(3, 0, 4)];
  const rig = await start([ahead, slanted], { offset: [6, 0, 0] }, { node: 'orthographic' });
  expect(rig.hidden()).toEqual(new Set([ahead]));
});

it('reports a sheet that the subject stands right behind, but not the floor or a wall at its back', async () => {
  const sheet = new Mesh(new PlaneGeometry(4, 4)).translateZ(0.2);
  const rig = await start([sheet, cube(0, -0.7, 0), cube(0, 0, -0.7)], { radius: 0.4 });
  expect(rig.hidden()).toEqual(new Set([sheet]));
});
