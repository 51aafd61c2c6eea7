import { builtInNodes, builtInTransitions, collisionWorld, defineNode, Probe } from 'dollygrip/worker';
import { Box3, Line3, MathUtils, Quaternion, Triangle, Vector3 } from 'three';
import { createScene } from '../../support/scene.js';

export const vector = (xyz) => new Vector3().fromArray(xyz);

/** A scene whose queries a test can ask, as a game's own node does. Each question takes one frame. */
export async function createWorld() {
  const probe = new Probe();
  const asked = { kind: 'sweep', hit: false };
  const ask = defineNode({
    world: collisionWorld,
    tick(_pins, _pose, frame) {
      asked.hit = frame.world[asked.kind](probe);
    },
  });
  const scene = await createScene({
    inline: async () => ({ nodes: { ...builtInNodes, ask }, transitions: builtInTransitions }),
    cameras: { ask: { nodes: [{ node: 'ask' }] } },
  });
  scene.cameras.activate('ask');
  function query(kind, from, to, radius, layers = -1) {
    Object.assign(asked, { kind, hit: undefined });
    Object.assign(probe, { radius, layers });
    probe.from.fromArray(from);
    probe.to.fromArray(to);
    scene.step();
    if (asked.hit === undefined) throw new Error(`The query failed: ${scene.eventsOf('error').at(-1)?.message}`);
    const [point, normal] = [probe.point, probe.normal].map((each) => new Vector3().copy(each));
    return { hit: asked.hit, distance: probe.distance, touching: probe.touching, point, normal };
  }
  return {
    ...scene,
    add: (source, options?) => scene.cameras.addCollider(source, options),
    sweep: (from, to, radius, layers?) => query('sweep', from, to, radius, layers),
    ray: (from, to) => query('ray', from, to, 0),
    nearest: (from, radius) => query('nearest', from, from, radius),
  };
}

/** The triangles of a geometry under a matrix, by three.js alone. */
export function trianglesOf(geometry, matrix) {
  const { index, drawRange, attributes } = geometry;
  const end = Math.min(drawRange.start + drawRange.count, (index ?? attributes.position).count);
  const corner = (i) =>
    new Vector3().fromBufferAttribute(attributes.position, index ? index.getX(i) : i).applyMatrix4(matrix);
  const triangles = [];
  for (let i = drawRange.start; i + 2 < end; i += 3)
    triangles.push(new Triangle(corner(i), corner(i + 1), corner(i + 2)));
  return triangles;
}

export function trianglesBelow(root) {
  const triangles = [];
  root.updateWorldMatrix(true, true);
  root.traverse((mesh) => mesh.isMesh && triangles.push(...trianglesOf(mesh.geometry, mesh.matrixWorld)));
  return triangles;
}

const closest = new Vector3();
const edge = new Line3();

export function distanceToTriangle(triangle, point) {
  if (triangle.getArea() > 1e-9) return triangle.closestPointToPoint(point, closest).distanceTo(point);
  const { a, b, c } = triangle;
  const to = (p, q) => (p.equals(q) ? p : edge.set(p, q).closestPointToPoint(point, true, closest)).distanceTo(point);
  return Math.min(to(a, b), to(b, c), to(c, a));
}

/** Where a sphere first meets a convex thing. The distance to one is convex along a line, so a search finds it. */
export function firstContact(distanceTo, from, to, radius) {
  const length = from.distanceTo(to);
  const point = new Vector3();
  const gapAt = (travel) => distanceTo(point.lerpVectors(from, to, travel / length)) - radius;
  if (gapAt(length / 2) > length / 2) return length;
  let [low, high] = [0, length];
  while (high - low > 1e-10 && gapAt(high) > 1e-10) {
    const third = (high - low) / 3;
    if (gapAt(low + third) <= gapAt(high - third)) high -= third;
    else low += third;
  }
  if (gapAt(high) > 1e-9) return length;
  for (low = 0; high - low > 1e-10;) {
    if (gapAt((low + high) / 2) > 1e-9) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  return high;
}

export function nearCorners({ position, quaternion, near, fov, aspect }) {
  const y = near * Math.tan(MathUtils.degToRad(fov / 2));
  const turn = new Quaternion().copy(quaternion);
  return [-1, 1].flatMap((right) =>
    [-1, 1].map((up) => new Vector3(right * y * aspect, up * y, -near).applyQuaternion(turn).add(position)),
  );
}

/** A box by its corners: the shape for `addCollider`, and the `Box3` to check by. */
export function block(min, max) {
  const box = new Box3(vector(min), vector(max));
  return { box, shape: { type: 'box', position: box.getCenter(new Vector3()), size: box.getSize(new Vector3()) } };
}

export const follower = (...nodes) => ({
  params: { hero: { type: 'target', required: true }, fov: { type: 'number', default: 50 } },
  nodes,
});

export const follow = (inputs = {}) => ({ node: 'follow', target: { param: 'hero' }, ...inputs });
export const boom = (length) => ({ node: 'boom', offset: [0, 0, length] });
export const push = (inputs = {}) => ({ node: 'collisionPush', ...inputs });
export const facing = (yaw, pitch = 0) => ({ node: 'lookInput', yaw, pitch });

/** A camera of these nodes, live on a hero among these colliders. */
export async function createChase(nodes, colliders, at = [0, 1.5, 0], others = {}) {
  const scene = await createScene({ cameras: { chase: follower(...nodes), ...others } });
  const handles = await Promise.all(colliders.map((each) => scene.cameras.addCollider(each.shape ?? each)));
  const { object: hero, target } = scene.spawn(...at);
  const camera = scene.cameras.activate('chase', { params: { hero: target } });
  return { ...scene, hero, target, camera, handles };
}
