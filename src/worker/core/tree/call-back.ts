// Finds out whether a new blend only undoes one that is under way, and so should be as short as that one has been.

import type { Camera } from './camera.js';
import { withoutReferences, type Tree } from './tree.js';

/** Seconds. A blend that is called back at once still takes this long to return, or it would snap. */
const LEAST_SECONDS = 0.1;

/** The types of parameter that say where a camera is. Two instances that differ in one of these are different shots. */
const PLACING = ['target', 'targets', 'point', 'path', 'vec3'];

/** Returns the seconds for a blend from `source` to `home`: less than `duration` if the picture has only just left home. */
export function secondsHome(source: Tree, home: Camera, duration: number): number {
  const leaving = withoutReferences(source);
  if (leaving.kind !== 'blend' || isSameShot(leaving.target, home)) return duration;
  return Math.min(Math.max(secondsAway(leaving, home, duration), LEAST_SECONDS), duration);
}

/** A blend away from home adds its seconds, and one toward home pays off its share of them. */
function secondsAway(tree: Tree, home: Camera, duration: number): number {
  const node = withoutReferences(tree);
  if (node.kind !== 'blend') return node.kind === 'leaf' && isSameShot(node, home) ? 0 : duration;
  const before = secondsAway(node.source, home, duration);
  return isSameShot(node.target, home) ? before * (1 - node.step.t) : Math.min(before + node.step.elapsed, duration);
}

function isSameShot(a: Camera, b: Camera): boolean {
  if (a.type !== b.type || a.template !== b.template) return false;
  return a.type.params.every(({ value: { offset, type } }) => {
    const [one, other] = [a, b].map(({ rig }) => (PLACING.includes(type) ? rig.block.read(offset, type) : null));
    return one === other || JSON.stringify(one) === JSON.stringify(other);
  });
}
