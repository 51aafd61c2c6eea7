// The evaluation tree: its kinds of node, and the functions that walk it.

import { LIMITS } from '../../../../shared/limits.js';
import type { TreeInfo } from '../../../../shared/protocol.js';
import { Pose } from '../pose/pose.js';
import type { Blend } from './blend.js';
import type { Camera } from './camera.js';
import type { Context } from './context.js';
import type { Tick } from './tick.js';

/** A blend's target is always a camera, so a tree grows only on the source side. */
export type Tree = Camera | Frozen | Reference | Blend<Tree>;

/** A leaf that holds a pose. */
export class Frozen {
  readonly kind = 'frozen';
  readonly pose: Pose;
  readonly subject = null;

  constructor(pose: Pose) {
    this.pose = new Pose().copy(pose);
  }

  evaluate(): Pose {
    return this.pose;
  }
}

/** Keeps another context's tree live. It holds the root as it stood, not the Director's current one, so no cycle forms. */
export class Reference {
  readonly kind = 'reference';
  readonly context: Context;
  source: Tree;

  constructor(context: Context, source: Tree) {
    this.context = context;
    this.source = source;
  }

  get subject(): Camera['subject'] | null {
    return this.source.subject;
  }

  evaluate(tick: Tick): Pose {
    return this.source.evaluate(tick);
  }
}

/** The nodes from the root down the source side, ending with a leaf. */
export function spineOf(root: Tree | null): Tree[] {
  const spine: Tree[] = [];
  for (let node = root; node; node = 'source' in node ? node.source : null) spine.push(node);
  return spine;
}

/** The leaf at the far end of the source side. */
export function leafOf(root: Tree | null): Tree | null {
  let node = root;
  while (node && (node.kind === 'blend' || node.kind === 'reference')) node = node.source;
  return node;
}

/** The first node down the source side that is not a reference. */
export function withoutReferences(tree: Tree): Tree {
  return tree.kind === 'reference' ? withoutReferences(tree.source) : tree;
}

/** Whether a camera is anywhere in the tree. */
export function reaches(root: Tree | null, camera: Camera): boolean {
  for (let node = root; node; node = node.kind === 'blend' || node.kind === 'reference' ? node.source : null) {
    if (node === camera || (node.kind === 'blend' && node.target === camera)) return true;
  }
  return false;
}

/** Returns the tree with each finished blend replaced by its target, behind references too. */
export function withoutFinished(node: Tree): Tree {
  if (node.kind === 'blend' && node.step.finished) return node.target;
  if (node.kind === 'blend' || node.kind === 'reference') node.source = withoutFinished(node.source);
  return node;
}

/** Past the limit of live blends, the oldest gives way to its last pose. */
export function freezeOldest(root: Blend<Tree>): void {
  const spine = spineOf(root);
  const blends = spine.filter((node) => node.kind === 'blend');
  if (blends.length <= LIMITS.blends) return;
  const oldest = blends.at(-1)!;
  const parent = spine[spine.indexOf(oldest) - 1] as Blend<Tree> | Reference;
  const { first, history } = oldest.step;
  // A blend that has not run yet would start on the screen's pose; after a cut there is none to keep.
  if (first) parent.source = history.broken ? oldest.target : new Frozen(history.last);
  else parent.source = new Frozen(oldest.pose);
}

export function describeTree(node: Tree): TreeInfo {
  if (node.kind === 'leaf') return { kind: 'leaf', camera: node.type.manifest.name };
  if (node.kind === 'frozen') return { kind: 'leaf', camera: null };
  const source = describeTree(node.source);
  if (node.kind === 'reference') return { kind: 'reference', context: node.context.name, tree: source };
  return {
    kind: 'blend',
    transition: node.spec.type,
    progress: node.step.t,
    source,
    target: describeTree(node.target),
  };
}
