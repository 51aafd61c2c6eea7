import { createCameraService, createOccluderFader } from 'dollygrip';
import type { CameraHandle, CameraPose, CameraService, OccluderFader, Transition, Watch } from 'dollygrip';
import { Group, MathUtils, Vector3, type Object3D } from 'three';
import { stand } from './kit.js';
import { actorModel, disposeModels, OUTSIDE, propModel } from './models.js';
import type { ActorName, Game, Motion, Scene } from './scene.js';

const DOTS_A_SECOND = 15;

export const secondsOf = (scene: Scene): number => scene.seconds ?? 8;

/** One run of a scene. It draws nothing, so it runs in Node too. */
export class Take implements Game {
  readonly models = new Group();
  readonly actors: { model: Object3D; motion: Motion }[] = [];
  readonly targets: Game['targets'] = {};
  /** Where the camera has been, frame by frame; and at even steps of time, so that the gaps show its speed. */
  readonly trail: Vector3[] = [];
  readonly dots: Vector3[] = [];
  readonly errors: string[] = [];
  camera!: CameraHandle;
  pose!: CameraPose;
  time = 0;
  readonly #fader: OccluderFader;
  readonly #watches = new Map<string, Watch>();
  #cuedUntil = -Infinity;

  static async start(scene: Scene, transport?: 'inline'): Promise<Take> {
    const take = new Take(scene, await createCameraService({ cameras: scene.cameras, transport }));
    await take.cameras.addCollider({ type: 'box', size: [100, 1, 100], position: [0, -0.5, 0] });
    for (const prop of scene.props ?? []) {
      const model = propModel(prop);
      take.models.add(model);
      if (!prop.marker) await take.cameras.addCollider(model);
    }
    take.models.traverse((object) => object.layers.enable(OUTSIDE));
    take.step(0);
    await take.cameras.settled();
    take.pose = take.cameras.read();
    return take;
  }

  private constructor(
    readonly scene: Scene,
    readonly cameras: CameraService,
  ) {
    for (const [name, motion] of Object.entries(scene.actors ?? { hero: stand() }) as [ActorName, Motion][]) {
      const model = actorModel(name);
      this.models.add(model);
      this.actors.push({ model, motion });
      this.targets[name] = cameras.track(model);
    }
    this.#fader = createOccluderFader(cameras);
    cameras.on('error', ({ message }) => this.errors.push(message));
    cameras.setViewport(16, 9);
    this.#activate(Object.keys(scene.cameras)[0]);
    for (const name of scene.readouts ?? []) if (name.includes('.')) this.#watches.set(name, this.camera.watch(name));
  }

  step(dt: number): void {
    const { scene, cameras } = this;
    const time = (this.time += dt);
    for (const { model, motion } of this.actors) move(model, motion, time);
    const [yaw, pitch] = scene.look?.(time) ?? [0, 0];
    cameras.look(yaw * dt, pitch * dt);
    for (const cue of scene.cues ?? []) {
      if (cue.at <= this.#cuedUntil || cue.at > time) continue;
      if ('run' in cue) cue.run(this);
      else this.#activate(cue.activate, cue.transition);
    }
    this.#cuedUntil = time;
    scene.eachFrame?.(this, time, dt);
    cameras.submit(dt);
    this.pose = cameras.read();
    this.#fader.update(dt);
    if (!this.pose.ready) return;
    const place = new Vector3().copy(this.pose.position);
    const before = (!this.pose.cut && this.trail.at(-1)) || place;
    this.trail.push(place);
    for (let at; (at = this.dots.length / DOTS_A_SECOND) < time;) {
      this.dots.push(place.clone().lerp(before, Math.min((time - at) / dt, 1)));
    }
  }

  /** Steps at 60 Hz. */
  runTo(time: number): void {
    while (this.time < time - 1 / 120) this.step(1 / 60);
  }

  get readouts(): string[] {
    const rounded = (_: string, value: unknown): unknown => (typeof value === 'number' ? +value.toFixed(2) : value);
    return (this.scene.readouts ?? []).map((name) => {
      const value = this.#watches.get(name)?.value ?? this.pose[name as keyof CameraPose];
      return `${name} ${JSON.stringify(value ?? null, rounded).replaceAll('"', '')}`;
    });
  }

  dispose(): void {
    this.#fader.dispose();
    this.cameras.dispose();
    disposeModels(this.models);
  }

  #activate(name: string, transition?: Transition): void {
    const known = Object.entries({ ...this.targets, group: Object.values(this.targets) });
    const params = Object.fromEntries(known.filter(([param]) => this.scene.cameras[name]?.params?.[param]));
    this.camera = this.cameras.activate(name, { params, transition });
  }
}

function move(model: Object3D, motion: Motion, time: number): void {
  const [x, y, z, ...angles] = motion(time);
  model.position.set(x, y, z);
  if (angles.length > 0) {
    const [yaw, pitch = 0, roll = 0] = angles.map(MathUtils.degToRad);
    model.rotation.set(pitch, yaw, roll, 'YXZ');
  } else {
    const [nextX, , nextZ] = motion(time + 0.01);
    if (nextX !== x || nextZ !== z) model.rotation.set(0, Math.atan2(x - nextX, z - nextZ), 0, 'YXZ');
  }
}
