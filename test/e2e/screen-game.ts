// Runs in the page: a game that asks every screen function and fades meshes on every frame, while it moves and then at rest.
import {
  aimRay,
  applyPose,
  applyXRPose,
  createCameraService,
  createOccluderFader,
  movementBasis,
  screenToRay,
  visibleRect,
  worldToScreen,
} from 'dollygrip';
import { builtIns } from '../../src/worker/built-ins.js';
import {
  BatchedMesh,
  Bone,
  Box3,
  BoxGeometry,
  BufferAttribute,
  Color,
  Group,
  InstancedMesh,
  Mesh,
  Object3D,
  PerspectiveCamera,
  Plane,
  Ray,
  Skeleton,
  SkinnedMesh,
  Vector3,
} from 'three';

const FRAMES = 400;

export async function startGame() {
  const nodes = [
    { node: 'worldUp', up: [0.1, 1, 0] },
    { node: 'follow', target: { param: 'hero' }, halfLife: 0.02 },
    { node: 'lookInput', pitch: -20 },
    { node: 'boom', offset: [0, 0, 6] },
    { node: 'noise', strength: { param: 'shake' } },
  ];
  const params = { hero: { type: 'target' }, shake: { type: 'number' } };
  const options: any = { transport: 'inline', inline: () => builtIns, cameras: { main: { params, nodes } } };
  const cameras: any = await createCameraService(options);
  const hero = new Object3D();
  const handle = cameras.activate('main', { params: { hero: cameras.track(hero) } });

  const [ray, place, ground] = [new Ray(), new Vector3(), new Plane(new Vector3(0, 1, 0), 0.5)];
  const box = Object.assign(new Box3(), { corners: [0, 1, 2, 3].map(() => new Vector3()) });
  const basis = { forward: { x: 0.5, y: 0.5, z: 0.5 }, right: { x: 0.5, y: 0.5, z: 0.5 } };
  const skin = new BoxGeometry();
  for (const name of ['skinIndex', 'skinWeight']) skin.setAttribute(name, new BufferAttribute(new Float32Array(96), 4));
  const [body, bone] = [new SkinnedMesh(skin), new Bone()];
  hero.add(body, bone);
  body.bind(new Skeleton([bone]));
  // The first always hides the hero, and the second is far away.
  const characters = [new Mesh(new BoxGeometry(30, 30, 1)).translateZ(3), new Mesh(new BoxGeometry()).translateX(90)];
  const fader = createOccluderFader(cameras, { subject: hero, characters, lensRange: [0.5, 20.5] });
  const [row, batch] = [new InstancedMesh(new BoxGeometry(), undefined, 2), new BatchedMesh(1, 99, 99)];
  row.setColorAt(1, new Color(0.5, 0.5, 0.5));
  batch.setColorAt(batch.addInstance(batch.addGeometry(new BoxGeometry())), new Color(0.5, 0.5, 0.5));
  const occluders: any = [row, batch].map((object) => ({ collider: { alive: true }, object, instanceId: 0 }));
  const instanceFader = createOccluderFader({ occluders });
  // One camera has a lens of its own under a stretched parent, and the other is in a headset.
  const [camera, worn] = [new PerspectiveCamera(50, 1.5, 0.25, 900), new PerspectiveCamera()];
  Object.assign(camera, { zoom: 0.75, filmOffset: 3 });
  new Group().rotateY(1).add(camera).scale.set(2, 1, 1.5);
  const head = { transform: { position: { y: 1.7 } } };
  const getFrame = () => ({ getViewerPose: () => head });
  const xr = { isPresenting: true, getFrame, getReferenceSpace() {}, addEventListener() {}, removeEventListener() {} };
  let rests = 0;

  /** It writes fields and passes constants, so that whatever is allocated is the library's. */
  function step(frame) {
    handle.set('shake', frame < FRAMES / 2 ? 1 : 0);
    if (frame < FRAMES / 2) hero.position.x = 4 * Math.sin(frame / 70);
    cameras.submit(1 / 60);
    const pose = cameras.read();
    if (pose.atRest) rests++;
    applyXRPose(pose, worn, xr);
    applyPose(pose, camera);
    fader.update(1 / 60);
    row.instanceMatrix.needsUpdate = true;
    instanceFader.update(1 / 60);
    screenToRay(pose, 0.25, -0.5, ray);
    aimRay(pose, ray);
    movementBasis(pose, basis);
    worldToScreen(pose, hero.position, place);
    visibleRect(pose, ground, box);
    visibleRect(pose, 7.5, box);
  }

  /** The sampler counts what is allocated under a function of this name. */
  function measuredFrame(done) {
    for (let frame = 0; frame < FRAMES; frame++) step(frame);
    done();
  }

  return async function sample() {
    const { startHeapSampling, stopHeapSampling } = globalThis as any;
    for (let i = 0; i < 25; i++) measuredFrame(() => {});
    rests = 0;
    await startHeapSampling(false);
    await new Promise((done) => setTimeout(measuredFrame, 0, done));
    const { main } = await stopHeapSampling();
    return { rests, allocators: main.map(({ stack, bytes }) => ({ stack, bytes: bytes / FRAMES })) };
  };
}
