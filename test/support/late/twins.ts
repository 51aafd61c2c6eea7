import { applyPose, createCameraService } from 'dollygrip';
import { Object3D, OrthographicCamera, PerspectiveCamera, Vector2, Vector3 } from 'three';
import { copyPose, metresBetween, seeded } from '../scene.js';
import { createLateService } from './late-service.js';

const [WIDTH, HEIGHT] = [1920, 1080];
const perspective = new PerspectiveCamera();
const flat = new OrthographicCamera();

/** Where a pose draws a point, in pixels from the middle of the screen. */
function pixelOf(pose, point) {
  const camera = pose.projection === 'perspective' ? perspective : flat;
  applyPose(pose, camera);
  camera.updateMatrixWorld();
  const { x, y } = point.clone().project(camera);
  return new Vector2((x * WIDTH) / 2, (y * HEIGHT) / 2);
}

/**
 * Plays a scene on two services: one whose poses are late by a seeded 0 to 2 frames, and one inline.
 *
 * A scene has `cameras` (lists of nodes; the first starts), and `move(stage, time, dt)`, which runs before each frame.
 * Optional: `colliders`, `patches`, `catalog`, `seconds`, `dts`, `subject` (metres above the hero) and `lateness(frame)`.
 * Returns each frame's late `pose`, the inline one as `truth`, and the subject's `error` in pixels. A frame is
 * `unaware` if its pose is from before the last activation or pop, which shows only when its own pose does.
 */
export async function playTwins(scene, transport = 'stand-in', seed = 1) {
  const { colliders = [], catalog, seconds = 4, dts = [1 / 60], subject = 1.5 } = scene;
  const params = {
    hero: { type: 'target' },
    foe: { type: 'target' },
    value: { type: 'number' },
    group: { type: 'targets' },
  };
  const cameras = Object.fromEntries(Object.entries(scene.cameras).map(([name, nodes]) => [name, { params, nodes }]));
  const options: any = { contexts: ['gameplay', 'cutscene'], patches: scene.patches, cameras };
  const late = await createLateService(transport, { ...options, catalog });
  const inline = await createCameraService({ ...options, transport: 'inline', inline: catalog && (() => catalog) });
  const [hero, foe] = [new Object3D(), new Object3D()];
  const twins = [late.cameras, inline].map((service) => ({
    service,
    targets: { hero: service.track(hero), foe: service.track(foe) },
    handle: null,
  }));
  let [frame, time, dt, calledAt] = [0, 0, 0, 0];
  const stage = {
    hero,
    foe,
    /** Whether this is the frame that reaches `moment`. */
    at: (moment) => time - dt < moment - 1e-9 && time >= moment - 1e-9,
    activate(name, call = {}) {
      calledAt = frame;
      for (const twin of twins) {
        const group = JSON.stringify(scene.cameras[name]).includes('"group"') ? Object.values(twin.targets) : [];
        twin.handle = twin.service.activate(name, { ...call, params: { ...twin.targets, group } });
      }
    },
    pop(call) {
      calledAt = frame;
      for (const { service } of twins) service.pop(call);
    },
    look: (yaw, pitch) => twins.forEach(({ service }) => service.look(yaw, pitch)),
    each: (act) => twins.forEach(({ service, targets }) => act(service, targets)),
    /** Makes any call on both services. */
    call: (name, ...values) => twins.forEach(({ service }) => service[name](...values)),
    set: (value) => twins.forEach(({ handle }) => handle.set('value', value)),
    warp: (name = 'hero') => twins.forEach(({ targets }) => targets[name].warp()),
  };

  try {
    const problems = [];
    for (const type of ['warning', 'error']) late.cameras.on(type, (event) => problems.push(event));
    for (const { service } of twins) {
      service.setViewport(WIDTH, HEIGHT);
      for (const collider of colliders) await service.addCollider(collider);
    }
    stage.activate(Object.keys(cameras)[0]);
    const random = seeded(seed);
    const frames = [];
    while (time < seconds) {
      time += dt = dts[frame++ % dts.length];
      scene.move(stage, time, dt);
      for (const { service } of twins) service.submit(dt);
      await late.deliver(frame === 1 ? 0 : (scene.lateness?.(frame) ?? Math.floor(random() * 3)));
      const [pose, truth] = twins.map(({ service }) => copyPose(service.read()));
      const point = new Vector3(0, subject, 0).add(hero.position);
      const error = pixelOf(pose, point).sub(pixelOf(truth, point));
      frames.push({
        frame,
        time,
        pose,
        truth,
        error,
        hero: hero.clone(),
        late: frame - pose.frame,
        unaware: pose.frame < calledAt,
      });
    }
    return { frames, problems, stats: { ...late.cameras.stats } };
  } finally {
    for (const { service } of twins) service.dispose();
  }
}

export const worst = (frames, measure) => frames.reduce((most, each, i) => Math.max(most, measure(each, i)), 0);
export const metresOff = ({ pose, truth }) => metresBetween(pose.position, truth.position);
export const pixelsOff = ({ error }) => error.length();
