import type { WordReader, Words } from '../../../../shared/words.js';
import { Probe } from '../../core/authoring/world.js';
import { Vector3 } from '../../core/math.js';
import { extrasOf } from '../../core/pose/extras.js';
import type { Pose } from '../../core/pose/pose.js';
import type { LoadedView } from '../../core/state/loaded-view.js';
import { loadFields, saveFields, type Stored } from '../../core/state/stored-fields.js';
import type { Tick } from '../../core/tree/tick.js';
import type { Tree } from '../../core/tree/tree.js';
import type { ViewHooks } from '../../core/view-hooks.js';
import type { View } from '../../core/view.js';
import { BlendChase } from './blend-chase.js';
import { clearNearPlane, measureNearPlane, nearPlane } from './near-plane.js';
import { Occluders } from './occluders.js';
import { aimProbe, JOLT_SPEED, pushIn, SKIN, type PushState } from './push-in.js';
import type { Queries } from './queries.js';
import { slide } from './slide.js';
import { travels } from './steering.js';

/** These names are part of the snapshot format. */
const STORED = ['seen', 'place', 'limit', 'shortfall', 'lag', 'blockedFor'];

const adjusted = { position: new Vector3(), pivot: new Vector3(), cleared: new Vector3() };
const blended = new Vector3();
const swept = new Vector3();
const push = new Vector3();
const probe = new Probe();

/** Whether a place is near enough that a sweep's squares do not overflow. */
function isInRange({ x, y, z }: Vector3): boolean {
  return x * x + y * y + z * z < 1e100;
}

/** Measures the near plane. A finite pose can still be too far out, or too wide, to sweep. */
function canSweep(pose: Pose, tick: Tick): boolean {
  const reach = measureNearPlane(pose, tick).radius + pose.clearance;
  return reach < 1e50 && isInRange(pose.position) && isInRange(pose.pivot) && isInRange(pose.cleared);
}

/** Keeps one view's final pose clear, after a blend or a later node has moved it from where `collisionPush` left it. */
export class LastSweep implements ViewHooks, PushState {
  seen = false;
  readonly place: Vector3 = new Vector3();
  limit = 0;
  shortfall = 0;
  lag = 0;
  blockedFor = -1;
  /** Whether the view had a cover in the last frame, which then reported its own occluders. */
  #covered = false;
  readonly #chase = new BlendChase();
  readonly #occluders = new Occluders();
  readonly #view: View;
  readonly #world: Queries;

  constructor(view: View, world: Queries) {
    this.#view = view;
    this.#world = world;
    view.enable(this);
  }

  /** Only what the tree's own ticks find in the way is reported, and not what a trial tick does. */
  beforeTree(): void {
    this.#world.fadedLayers = 0;
    this.#world.occluders = this.#view.stack.top.root && this.#occluders;
  }

  constrainPose(root: Tree, treePose: Pose, cut: boolean): void {
    const { output, tick, runtime, id, cover } = this.#view;
    this.#world.occluders = null;
    if (output.position.equals(treePose.position)) this.#sweep(output, root, tick, cut);
    else this.#sweepAdjusted(treePose, root, cut);
    const value = this.#occluders.finish(this.#covered && !cover);
    this.#covered = cover !== null;
    if (value && !cover) runtime.emit({ type: 'occluders', view: id, value });
  }

  save(): Stored {
    return { lastSweep: saveFields(this, STORED), blendChase: saveFields(this.#chase, BlendChase.STORED) };
  }

  load({ stored, path, map }: LoadedView): void {
    if (stored.lastSweep != null) loadFields(this, STORED, stored.lastSweep, `${path}.lastSweep`, map);
    this.#chase.known = false;
    if (stored.blendChase != null)
      loadFields(this.#chase, BlendChase.STORED, stored.blendChase, `${path}.blendChase`, map);
    // A chase from so far out that a sweep's squares overflow starts anew.
    this.#chase.known &&= this.#chase.places.every(isInRange);
  }

  capture(words: Words): void {
    this.#occluders.capture(words);
  }

  resume(reader: WordReader): void {
    this.#occluders.resume(reader);
  }

  /**
   * For a pose that patches have moved: sweeps the tree's place with the patched lens. The patches' move then slides along
   * walls, as shake does. A sweep that stopped would let a sideways lean jump in and out as the camera turns against one.
   */
  #sweepAdjusted(treePose: Pose, root: Tree, cut: boolean): void {
    const { output, tick } = this.#view;
    copyPlaces(adjusted, output);
    copyPlaces(output, treePose);
    this.#sweep(output, root, tick, cut);
    adjusted.position.add(push.subVectors(swept.copy(output.position), treePose.position));
    copyPlaces(output, adjusted);
    this.keepClear(swept);
  }

  #sweep(pose: Pose, root: Tree, tick: Tick, cut: boolean): void {
    const world = this.#world;
    const chase = this.#chase;
    const step = root.kind === 'blend' ? root.step : null;
    const travelling = step !== null && travels(pose);
    if (travelling && pose.clearance === 0) {
      // On its way to a camera that collides, it minds what that camera does.
      const { clearance, layers, ignored, alsoIgnored } = step.target;
      pose.clearance = clearance;
      pose.layers = layers;
      pose.ignored = ignored;
      pose.alsoIgnored = alsoIgnored;
    }
    const collides = pose.clearance > 0 && !world.colliders.isEmpty;
    if ((collides || this.seen || chase.behind) && !canSweep(pose, tick)) {
      this.seen = chase.known = chase.behind = false;
      this.shortfall = this.lag = 0;
      return;
    }
    const radius = collides ? nearPlane.radius : 0;
    const grown = radius > pose.clearance;
    if (grown) pose.clearance = radius;
    if (cut) this.seen = false;

    if (!step && collides && (grown || !pose.position.equals(pose.cleared))) {
      probe.from.copy(grown ? pose.pivot : pose.cleared);
      probe.to.copy(pose.position);
      world.sweep(aimProbe(probe, pose));
      pose.position.copy(probe.position);
      pose.cramped ||= probe.touching;
    }

    // What is left of a push shrinks with the blend's time, so that the blend ends on its target. Where that would take
    // a jump, because the way opened only at the end, the camera arrives a moment later.
    const left = step && !step.finished ? (step.duration - step.elapsed) / (step.duration - step.elapsed + step.dt) : 0;
    this.lag = Math.min(this.lag * left, this.lag + JOLT_SPEED * extrasOf(pose).scale * tick.dt);
    const pushed = this.seen && (this.lag < 0 || this.shortfall > SKIN);
    const { jolted } = pose;
    blended.copy(pose.position);
    pose.jolted = travelling;
    if (!travelling && (pushed || (step && collides && !step.finished))) pushIn(this, pose, world, tick);
    else this.#rest(pose);

    const chases = chase.known && !cut && (chase.behind || (step && collides) || (pushed && travelling));
    if (!chases) chase.rest(pose.position);
    else this.#chaseBlend(pose, root, travelling);
    pose.jolted = jolted;
    if (collides && pose.cramped) clearNearPlane(pose, world);
  }

  #chaseBlend(pose: Pose, root: Tree, travelling: boolean): void {
    const view = this.#view;
    const chase = this.#chase;
    const subject = travelling ? null : view.runtime.targets.get(pose.anchor);
    if (chase.move(pose, blended, subject, this.#world, view.tick)) return;
    if (root.kind === 'blend' && !root.step.finished) {
      root.bow.abandoned = true;
    } else {
      chase.rest(pose.position.copy(chase.goal));
      view.cuts++;
    }
  }

  /** This is not `#sweep`, which would pull the camera far in along its boom for a small step sideways, and remember it. */
  keepClear(from: Vector3): void {
    const { output: pose, tick } = this.#view;
    const world = this.#world;
    if (pose.clearance <= 0 || world.colliders.isEmpty || !canSweep(pose, tick)) return;
    probe.from.copy(from);
    probe.to.copy(pose.position);
    // The move slides along a surface, so a camera that rests on a wall still shakes.
    slide(aimProbe(probe, pose), world);
    pose.position.copy(probe.position);
    if (pose.cramped) clearNearPlane(pose, world);
  }

  #rest({ position, pivot, clearance }: Pose): void {
    const x = position.x - pivot.x;
    const y = position.y - pivot.y;
    const z = position.z - pivot.z;
    this.seen = clearance > 0;
    this.place.copy(position);
    // A pose can be so far out that the squares overflow, and a capture holds only finite numbers.
    this.limit = Math.min(Math.sqrt(x * x + y * y + z * z), Number.MAX_VALUE);
    this.shortfall = this.lag = 0;
    this.blockedFor = -1;
  }
}

function copyPlaces(to: typeof adjusted, from: typeof adjusted): void {
  to.position.copy(from.position);
  to.pivot.copy(from.pivot);
  to.cleared.copy(from.cleared);
}
