import { createOccluderFader } from 'dollygrip';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { expect, it, vi } from 'vitest';
import { createRig, follow } from '../support/rig.js';

const box = () => new THREE.BoxGeometry();
const paint = (options = {}) => new THREE.MeshStandardMaterial(options);
const inTheWay = (material): any => new THREE.Mesh(box(), material).translateZ(3);
const placeAt = (x) => new THREE.Matrix4().makeRotationY(0.3).setPosition(x, 0, 3);

const hitsOn = (object) => {
  object.updateMatrixWorld();
  return new THREE.Raycaster(new THREE.Vector3(0.1, 0.2, 0), new THREE.Vector3(0, 0, 1))
    .intersectObject(object)
    .map((hit) => [hit.object.id, hit.instanceId ?? hit.batchId, hit.distance]);
};

/** The line of sight runs 8 m along z from the hero. A whole fade takes a second, and keeps a fifth. */
async function start(object) {
  const rig = await createRig({ camera: [follow(), { node: 'boom', offset: [0, 0, 8] }, { node: 'fadeOccluders' }] });
  const collider = await rig.cameras.addCollider(object);
  rig.activate('camera');
  const fader = createOccluderFader(rig.cameras, { opacity: 0.2, duration: 1 });
  const run = (dt, x = 0) => {
    rig.hero.object.position.x = x;
    rig.step(dt);
    fader.update(dt);
  };
  return { cameras: rig.cameras, collider, fader, run, clear: () => run(1, 50) };
}

it('fades in and out at an even rate, and leaves the shared material untouched', async () => {
  const material = paint({ opacity: 0.5, alphaTest: 0.4 });
  const before = [material.toJSON(), material.version];
  const [wall, other] = [inTheWay(material), inTheWay(material).translateX(9)];
  const { run } = await start(new THREE.Group().add(wall, other));
  run(0.5);
  expect(wall.material.opacity).toBeCloseTo(0.5 * 0.6);
  run(3);
  const copy = wall.material;
  expect(copy).toMatchObject({ opacity: 0.5 * 0.2, alphaTest: 0.4 * 0.2, transparent: true });
  expect(other.material).toBe(material);
  run(0.25, 50);
  expect(wall.material.opacity).toBeCloseTo(0.5 * 0.4);
  run(0.25);
  expect(wall.material).toBe(copy);
  for (let i = 0; i < 10; i++) run(0.1, 50);
  expect(wall.material).toBe(material);
  expect([material.toJSON(), material.version]).toEqual(before);
});

it('keeps material arrays, hooks, defines and uniforms', async () => {
  const hooked = Object.assign(paint(), { onBeforeCompile() {}, customProgramCacheKey: () => 'wind' });
  hooked.defines.WIND = 1;
  hooked.userData.self = hooked.userData;
  const shader = new THREE.ShaderMaterial({ uniforms: { time: { value: 3 }, opacity: { value: 0.5 } } });
  const materials = [hooked, shader, hooked];
  const wall = inTheWay(materials);
  const { run, clear } = await start(wall);
  run(1);
  const [first, second] = wall.material;
  expect(wall.material.map(({ opacity }) => opacity)).toEqual([0.2, 0.2, 0.2]);
  expect(first.onBeforeCompile).toBe(hooked.onBeforeCompile);
  expect([first.customProgramCacheKey(), first.defines.WIND]).toEqual(['wind', 1]);
  expect(second.uniforms.time).toBe(shader.uniforms.time);
  expect([second.uniforms.opacity.value, shader.uniforms.opacity.value]).toEqual([0.1, 0.5]);
  clear();
  expect(wall.material).toBe(materials);
});

it('fades one instance of an InstancedMesh, and leaves its matrices, its bounds and what rays hit alone', async () => {
  const row: any = new THREE.InstancedMesh(box(), paint(), 3);
  for (let i = 0; i < 3; i++) row.setMatrixAt(i, placeAt(4 * i - 4));
  row.setColorAt(1, new THREE.Color(1, 0.5, 0));
  const before = row.instanceMatrix.array.slice();
  const seen = () => [hitsOn(row), new THREE.Box3().setFromObject(row), row.count, row.instanceMatrix.version];
  const unfaded = seen();
  expect(unfaded[0]).toMatchObject([[row.id, 1, expect.any(Number)]]);
  const keys = Object.keys(row);
  const { run, clear } = await start(row);
  run(1);
  const [standIn] = row.children;
  expect([row.material.opacity, standIn.material.opacity]).toEqual([1, 0.2]);
  expect(standIn.instanceMatrix.array).toEqual(before.slice(16, 32));
  expect([...standIn.instanceColor.array]).toEqual([1, 0.5, 0]);
  expect([row.instanceMatrix.array, seen()]).toEqual([before, unfaded]);
  expect(row.clone().children.some((child) => child.isMesh)).toBe(false);
  clear();
  expect([row.instanceMatrix.array, Object.keys(row)]).toEqual([before, keys]);
  expect(row.children).toEqual([]);

  run(1);
  row.setMatrixAt(1, placeAt(0.25));
  run(1);
  expect(row.children[0].instanceMatrix.array[12]).toBe(0.25);
  clear();
  expect(row.instanceMatrix.array[16 + 12], 'a move made during the fade is kept').toBe(0.25);
});

it('fades one instance of a BatchedMesh, and survives its deletion', async () => {
  const batch: any = new THREE.BatchedMesh(2, 2000, 6000, paint());
  batch.setMatrixAt(batch.addInstance(batch.addGeometry(new THREE.SphereGeometry())), placeAt(7));
  batch.setMatrixAt(batch.addInstance(batch.addGeometry(box())), placeAt(0));
  const hits = hitsOn(batch);
  const { run, clear } = await start(batch);
  run(1);
  expect([hits.length, hitsOn(batch)]).toEqual([1, hits]);
  const [standIn] = batch.children;
  expect([batch.getVisibleAt(0), batch.getVisibleAt(1), standIn.material.opacity]).toEqual([true, true, 0.2]);
  expect(standIn.geometry.toNonIndexed().attributes.position.array).toEqual(
    box().toNonIndexed().attributes.position.array,
  );
  expect(standIn.matrixWorld.elements.slice(12)).toEqual([0, 0, 3, 1]);
  clear();
  expect([batch.getVisibleAt(1), batch.children]).toEqual([true, []]);

  run(1);
  batch.setVisibleAt(1, false);
  clear();
  expect(batch.getVisibleAt(1), 'one that the game hid in the fade stays hidden').toBe(false);

  batch.setVisibleAt(1, true);
  run(1);
  batch.deleteInstance(1);
  run(1);
  expect(batch.children[0].visible).toBe(false);
  clear();
  expect(batch.children).toEqual([]);
});

it.each([
  ['its collider is removed', ({ collider }) => collider.remove()],
  ['the service is disposed of', ({ cameras }) => cameras.dispose()],
  ['the fader is disposed of', ({ fader }) => fader.dispose()],
])('restores a mesh when %s', async (_, end) => {
  const material = paint();
  const wall = inTheWay(material);
  const game = await start(wall);
  game.run(1);
  const freed = vi.fn();
  wall.material.addEventListener('dispose', freed);
  end(game);
  game.fader.update(1);
  expect(wall.material).toBe(material);
  game.fader.dispose();
  expect(freed).toHaveBeenCalledOnce();
});

it('fades to a quarter in 0.2 s by default', async () => {
  const wall = inTheWay(paint());
  const { cameras, run } = await start(wall);
  run(0);
  createOccluderFader(cameras).update(0.1);
  expect(wall.material.opacity).toBeCloseTo(0.625);
});

it('leaves on a material that the game swapped in', async () => {
  const wall = inTheWay(paint());
  const { run, clear } = await start(wall);
  run(1);
  const burnt = (wall.material = paint());
  clear();
  expect(wall.material).toBe(burnt);
});

it('shows and keeps what the game changes in a fade, through either reference', async () => {
  const material = paint();
  const wall = inTheWay(material);
  const { run, clear } = await start(wall);
  run(1);
  const { version } = material;
  const map = new THREE.Texture();
  wall.material.color.set('#00aa00');
  Object.assign(wall.material, { map, roughness: 0.3, opacity: 0.5, needsUpdate: true, team: 'red' });
  wall.material.userData.hits = 1;
  wall.material.setValues({ side: THREE.BackSide });
  Object.assign(material, { emissive: new THREE.Color('#0000ff'), metalness: 0.7 });
  const changes = { map, roughness: 0.3, metalness: 0.7, team: 'red', side: THREE.BackSide, userData: { hits: 1 } };
  const expectChanged = (opacity, transparent) => {
    for (const [key, value] of Object.entries({ ...changes, opacity, transparent, version: version + 1 }))
      expect(wall.material[key], key).toEqual(value);
    expect([wall.material.color.getHex(), wall.material.emissive.getHex()]).toEqual([0x00aa00, 0x0000ff]);
  };
  expectChanged(0.1, true);
  expect(wall.material.clone()).toMatchObject({ opacity: 0.5, transparent: false });
  clear();
  expect(wall.material).toBe(material);
  expectChanged(0.5, false);
});

it('fades a material that is swapped in, and one that the game kept from a fade is solid afterwards', async () => {
  const [material, flash] = [paint(), paint({ color: 'red' })];
  const wall = inTheWay(material);
  const { run, clear } = await start(wall);
  run(1);
  const kept = wall.material;
  wall.material = flash;
  run(0);
  expect([wall.material.color, wall.material.opacity, flash.opacity]).toEqual([flash.color, 0.2, 1]);
  clear();
  wall.material = kept;
  expect([kept.opacity, kept.transparent, kept.depthWrite]).toEqual([1, false, true]);
  run(1);
  expect(wall.material.opacity).toBe(0.2);
  clear();
  expect(wall.material).toBe(material);
});

it('keeps what the game puts in a list of materials', async () => {
  const [list, first, second] = [[paint(), paint()], paint({ opacity: 0.5 }), paint({ opacity: 0.25 })];
  const wall = inTheWay(list);
  const { run, clear } = await start(wall);
  run(1);
  wall.material[0] = first;
  list[1] = second;
  expect(wall.material.map(({ opacity }) => opacity)).toEqual([0.1, 0.05]);
  clear();
  expect(wall.material).toBe(list);
  expect([list[0] === first, list[1] === second]).toEqual([true, true]);
});

it('fades a subclass with a demanding constructor and private fields', async () => {
  class TeamMaterial extends THREE.MeshStandardMaterial {
    #team;
    constructor(team) {
      super({ color: team.colour });
      this.#team = team;
    }
    get teamName() {
      return this.#team.name;
    }
    override customProgramCacheKey() {
      return this.#team.name;
    }
    join(team) {
      this.#team = team;
    }
  }
  const material = new TeamMaterial({ name: 'red', colour: 'red' });
  const wall = inTheWay(material);
  const { run, clear } = await start(wall);
  run(1);
  wall.material.join({ name: 'blue' });
  expect(wall.material).toBeInstanceOf(TeamMaterial);
  expect([wall.material.opacity, wall.material.teamName, wall.material.customProgramCacheKey()]).toEqual([
    0.2,
    'blue',
    'blue',
  ]);
  clear();
  expect(wall.material).toBe(material);
});

it('passes over a wide line, unless it belongs to a character', async () => {
  const line = new Line2(new LineGeometry().setPositions([-1, 0, 0, 1, 0, 0])).translateZ(2);
  const [wall, { material }] = [inTheWay(paint()), line];
  const { cameras, run } = await start(new THREE.Group().add(line, wall));
  run(1);
  expect([line.material === material, wall.material.opacity]).toEqual([true, 0.2]);
  const subject = new THREE.Group().add(line, new THREE.Mesh(box())).translateZ(8);
  createOccluderFader(cameras, { subject }).update(1);
  expect([line.material.uniforms.opacity.value, material.opacity]).toEqual([0, 1]);
});

it('fades every level of an LOD', async () => {
  const levels = [inTheWay(paint()), inTheWay(paint())];
  const { run, clear } = await start(
    new THREE.LOD().addLevel(levels[0], 0).addLevel(new THREE.Group().add(levels[1]), 4),
  );
  run(1);
  expect(levels.map(({ material }) => material.opacity)).toEqual([0.2, 0.2]);
  clear();
  expect(levels.map(({ material }) => material.opacity)).toEqual([1, 1]);
});

it('gives a collider that is added in a fade the instances, and no stand-in', async () => {
  const row: any = new THREE.InstancedMesh(box(), paint(), 2);
  for (let i = 0; i < 2; i++) row.setMatrixAt(i, placeAt(4 * i - 4));
  const { cameras, collider, run } = await start(row);
  run(1);
  await cameras.addCollider(row);
  collider.remove();
  run(1);
  expect(cameras.occluders.map(({ object, instanceId }) => [object.id, instanceId])).toEqual([[row.id, 1]]);
});

it('shares a mesh with another fader', async () => {
  const material = paint();
  const wall = inTheWay(material);
  const { cameras, fader, run } = await start(wall);
  const second = createOccluderFader(cameras, { opacity: 0.6, duration: 0 });
  run(1);
  second.update(0);
  expect(wall.material.opacity).toBe(0.2);
  fader.dispose();
  expect(wall.material.opacity).toBe(0.6);
  second.dispose();
  expect(wall.material).toBe(material);
});

it('passes over a shape, and names bad arguments', async () => {
  const { cameras, fader, run } = await start({ type: 'sphere', radius: 1, position: [0, 0, 4] });
  run(1);
  expect(cameras.occluders).toMatchObject([{ object: null }]);
  expect(() => createOccluderFader({} as any)).toThrow('view');
  expect(() => createOccluderFader(cameras, { opacity: 2 })).toThrow('opacity');
  expect(() => createOccluderFader(cameras, { duraton: 2 } as any)).toThrow('duration');
  expect(() => fader.update(NaN)).toThrow('dt');
});
