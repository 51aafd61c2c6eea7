import { LIMITS } from '../../../shared/limits.js';
import {
  CAMERA,
  FENCE,
  GUIDE,
  GUIDED_CAMERAS,
  MOMENT,
  MOMENT_TIMES,
  MOMENTS,
  GUESS,
  STOPPED_CLOCK,
} from '../../../shared/guide.js';
import { copyWords } from '../../../shared/words.js';
import type { Target, TargetTable } from '../engine/targets.js';
import type { ViewGuard } from '../engine/world-host.js';
import type { Layers } from '../layers/layers.js';
import { Quaternion, Vector3 } from '../math.js';
import type { Pose } from '../pose/pose.js';
import type { Camera } from '../tree/camera.js';
import type { Tick } from '../tree/tick.js';
import type { Tree } from '../tree/tree.js';
import { guess } from './guess.js';
import { Late } from './late.js';

/** The moment being foreseen. */
const ahead = { seconds: 0.5 };

/** Every camera in the tree with its greatest share so far; then, sorted, the heaviest first. */
const cameras: (Camera | null)[] = Array.from({ length: LIMITS.blends + 2 }, () => null);
const shares = new Float64Array((LIMITS.blends + 2) * MOMENTS);
const weights = new Float64Array(LIMITS.blends + 2);
let count = 0;

/** The frozen pose at the far end of the tree, if it has a share. */
let frozen: Pose | null = null;
/** What the blends leave for the far end, at each moment. */
const unshared = new Float64Array(MOMENTS);
const frozenSteps = new Late();
/** A camera's steps, and then the patches'. */
const patchedSteps = new Late();
const turn = new Quaternion();
const STILL = new Vector3();

/** Writes the guide for a view's pose at `words[start]`, as `shared/guide.ts` lays it out, and returns where it ends. */
export function writeGuide(
  root: Tree,
  pictureClock: number,
  layers: Layers,
  output: Pose,
  guard: ViewGuard | undefined,
  tick: Tick,
  targets: TargetTable,
  words: Float64Array,
  start: number,
): number {
  const fenced = guard !== undefined && guard.writeFence(output, tick, words, start + GUIDE.size);
  ahead.seconds = MOMENT_TIMES[MOMENTS - 1] * tick.interval;
  const moments = root.kind === 'blend' || layers.changesWithin(ahead) ? MOMENTS : 0;
  words[start + GUIDE.alone] = moments === 0 || root.kind === 'leaf' ? 1 : 0;
  words[start + GUIDE.split] = root.kind === 'blend' || (root.kind === 'leaf' && root.tuning?.turning) ? 1 : 0;
  (layers.lift?.move ?? STILL).toArray(words, start + GUIDE.lift);
  (layers.lift?.blocked ?? STILL).toArray(words, start + GUIDE.blocked);
  const first = start + GUIDE.size + (fenced ? FENCE.size : 0);
  words[start + GUIDE.fenced] = fenced ? 1 : 0;
  words[start + GUIDE.moments] = moments;
  words[start + GUIDE.interval] = tick.interval;
  words[start + GUIDE.clock] = pictureClock;

  count = 0;
  guess.target = frozen = null;
  if (root.kind === 'leaf') weights[indexOf(root)] = 1;
  if (moments > 0) writeMoments(root, layers, tick, words, first);

  let at = first + moments * MOMENT.size;
  let guided = 0;
  for (let next = heaviest(); next >= 0 && guided < GUIDED_CAMERAS; next = heaviest(), guided++) {
    const { pose, late, clock } = cameras[next]!;
    words[at + CAMERA.clock] = clock;
    weights[next] = 0;
    for (let moment = 0; moment < moments; moment++) {
      words[first + moment * MOMENT.size + MOMENT.shares + guided] = shares[next * MOMENTS + moment];
    }
    at = writeCamera(pose, late!, layers, words, at);
  }
  // Cameras in a pile of blends mostly follow the same things, so those left out are taken to move as the heaviest does.
  // Not a function of its own: the minifier would move that here as an expression, and allocate it on every call.
  for (let i = 0; i < count; i++) {
    for (let moment = 0; moment < moments && weights[i] > 0; moment++) {
      words[first + moment * MOMENT.size + MOMENT.shares] += shares[i * MOMENTS + moment];
    }
  }
  const anchor = moments > 0 && guided < GUIDED_CAMERAS ? frozenAnchor(targets) : null;
  if (anchor) {
    words[at + CAMERA.clock] = STOPPED_CLOCK;
    frozenSteps.clear();
    frozenSteps.carry(anchor, frozen!);
    for (let moment = 0; moment < moments; moment++) {
      words[first + moment * MOMENT.size + MOMENT.shares + guided] = unshared[moment];
    }
    at = writeCamera(frozen!, frozenSteps, layers, words, at);
    guided++;
  }
  const guessed = root.kind === 'blend' && guess.target === root.target.pose && guided === 1;
  words[start + GUIDE.guessed] = guessed ? 1 : 0;
  if (guessed) copyWords(guess.words, 0, GUESS.size, words, at);
  if (guessed) at += GUESS.size;
  for (let i = 0; i < count; i++) cameras[i] = null;
  words[start + GUIDE.cameras] = guided;
  words[start + GUIDE.words] = at - start;
  return at | 0;
}

function writeMoments(root: Tree, layers: Layers, tick: Tick, words: Float64Array, first: number): void {
  for (let moment = 0; moment < MOMENTS; moment++) {
    const at = first + moment * MOMENT.size;
    ahead.seconds = MOMENT_TIMES[moment] * tick.interval;
    const pose = layers.foresee(root.foresee(ahead), ahead);
    pose.position.toArray(words, at + MOMENT.position);
    pose.quaternion.toArray(words, at + MOMENT.quaternion);
    words[at + MOMENT.fov] = pose.fov;
    words[at + MOMENT.orthoHeight] = pose.orthoHeight;
    shareOut(root, moment);
  }
}

function writeCamera(pose: Pose, late: Late, layers: Layers, words: Float64Array, at: number): number {
  if (layers.all.length > 0) {
    patchedSteps.clear();
    patchedSteps.append(late);
    layers.describe((late = patchedSteps));
  }
  pose.position.toArray(words, at + CAMERA.position);
  // A change of rotation is split in the frame of the picture, which the patches have turned.
  const rotation = layers.lift ? turn.multiplyQuaternions(pose.quaternion, layers.lift.turn) : pose.quaternion;
  rotation.toArray(words, at + CAMERA.quaternion);
  words[at + CAMERA.orthoHeight] = pose.projection === 'orthographic' ? pose.orthoHeight : 0;
  words[at + CAMERA.turnsWithAnchor] = pose.turnsWithAnchor ? 1 : 0;
  words[at + CAMERA.steered] = pose.steered ? 1 : 0;
  copyWords(late.words, 0, late.length, words, at + CAMERA.size);
  words[at + CAMERA.words] = CAMERA.size + late.length;
  return at + CAMERA.size + late.length;
}

/** The target whose teleport would carry the frozen pose. One that no live camera hangs from is taken not to. */
function frozenAnchor(targets: TargetTable): Target | null {
  for (let i = 0; frozen && i < count; i++)
    if (cameras[i]!.pose.anchor === frozen.anchor) return targets.get(frozen.anchor);
  return null;
}

/** Walks down the source side. Each blend gives its target a share of what is left. */
function shareOut(root: Tree, moment: number): void {
  unshared[moment] = 1;
  let node = root;
  for (; node.kind === 'blend' || node.kind === 'reference'; node = node.source) {
    if (node.kind === 'reference') continue;
    const at = indexOf(node.target);
    const share = unshared[moment] * node.foreseenShare;
    shares[at * MOMENTS + moment] += share;
    weights[at] += Math.abs(share);
    unshared[moment] -= share;
  }
  if (node.kind === 'leaf') {
    const at = indexOf(node);
    shares[at * MOMENTS + moment] += unshared[moment];
    weights[at] += Math.abs(unshared[moment]);
  } else if (unshared[moment] !== 0) {
    frozen = node.pose;
  }
}

function indexOf(camera: Camera): number {
  for (let i = 0; i < count; i++) if (cameras[i] === camera) return i;
  cameras[count] = camera;
  weights[count] = 0;
  for (let moment = 0; moment < MOMENTS; moment++) shares[count * MOMENTS + moment] = 0;
  return count++;
}

function heaviest(): number {
  let found = -1;
  for (let i = 0; i < count; i++) if (weights[i] > 0 && (found < 0 || weights[i] > weights[found])) found = i;
  return found;
}
