import { LIMITS } from '../../../shared/limits.js';
import { CAMERA, FENCE, GUIDE, GUIDED_CAMERAS, MOMENT, MOMENTS } from '../../../shared/guide.js';
import { copyWords } from '../../../shared/words.js';
import type { ViewGuard } from '../engine/world-host.js';
import type { Pose } from '../pose/pose.js';
import type { Camera } from '../tree/camera.js';
import type { Tick } from '../tree/tick.js';
import type { Tree } from '../tree/tree.js';

/** The moment being foreseen. */
const ahead = { seconds: 0.5 };

/** Every camera in the tree with its greatest share so far; then, sorted, the heaviest first. */
const cameras: (Camera | null)[] = Array.from({ length: LIMITS.blends + 2 }, () => null);
const shares = new Float64Array((LIMITS.blends + 2) * MOMENTS);
const weights = new Float64Array(LIMITS.blends + 2);
let count = 0;

/** Writes the guide for a view's pose at `words[start]`, as `shared/guide.ts` lays it out, and returns where it ends. */
export function writeGuide(
  root: Tree,
  output: Pose,
  guard: ViewGuard | undefined,
  tick: Tick,
  words: Float64Array,
  start: number,
): number {
  const fenced = guard !== undefined && guard.writeFence(output, tick, words, start + GUIDE.size);
  const moments = root.kind === 'blend' ? MOMENTS : 0;
  const first = start + GUIDE.size + (fenced ? FENCE.size : 0);
  words[start + GUIDE.fenced] = fenced ? 1 : 0;
  words[start + GUIDE.moments] = moments;
  words[start + GUIDE.interval] = tick.interval;

  count = 0;
  if (root.kind === 'leaf') weights[indexOf(root)] = 1;
  for (let moment = 0; moment < moments; moment++) {
    const at = first + moment * MOMENT.size;
    ahead.seconds = moment * tick.interval;
    const pose = root.foresee(ahead);
    pose.position.toArray(words, at + MOMENT.position);
    pose.quaternion.toArray(words, at + MOMENT.quaternion);
    words[at + MOMENT.fov] = pose.fov;
    shareOut(root, moment);
  }

  let at = first + moments * MOMENT.size;
  let guided = 0;
  for (let next = heaviest(); next >= 0 && guided < GUIDED_CAMERAS; next = heaviest(), guided++) {
    const { pose, late } = cameras[next]!;
    weights[next] = 0;
    for (let moment = 0; moment < moments; moment++) {
      words[first + moment * MOMENT.size + MOMENT.shares + guided] = shares[next * MOMENTS + moment];
    }
    pose.quaternion.toArray(words, at + CAMERA.quaternion);
    copyWords(late!.words, 0, late!.length, words, at + CAMERA.size);
    at += words[at + CAMERA.words] = CAMERA.size + late!.length;
  }
  if (moments > 0) spreadLeftOut(words, first, guided);
  for (let i = 0; i < count; i++) cameras[i] = null;
  words[start + GUIDE.cameras] = guided;
  words[start + GUIDE.words] = at - start;
  return at | 0;
}

/** Walks down the source side. Each blend gives its target a share of what is left. */
function shareOut(root: Tree, moment: number): void {
  let left = 1;
  for (let node = root; node.kind !== 'frozen'; node = node.source) {
    if (node.kind === 'reference') continue;
    const share = node.kind === 'leaf' ? left : left * node.foreseenShare;
    const index = indexOf(node.kind === 'leaf' ? node : node.target);
    shares[index * MOMENTS + moment] += share;
    weights[index] += Math.abs(share);
    left -= share;
    if (node.kind === 'leaf') return;
  }
}

/** Cameras in a pile of blends mostly follow the same things, so those left out are taken to move as the heaviest does. */
function spreadLeftOut(words: Float64Array, first: number, guided: number): void {
  for (let i = 0; i < count && guided > 0; i++) {
    for (let moment = 0; moment < MOMENTS && weights[i] > 0; moment++) {
      words[first + moment * MOMENT.size + MOMENT.shares] += shares[i * MOMENTS + moment];
    }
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
