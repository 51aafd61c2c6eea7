// A `rail` node as a definition has it: its path, its space and its look targets, and the edits that keep those in step.

import type { Curve, Path } from '../../../../../shared/definition.js';
import { partsOf, round } from '../../common/numbers.js';
import { writePath } from '../../common/paths.js';
import type { Draft } from '../../document/camera-document.js';
import type { Triple } from '../../model/types.js';
import type { Input, WrittenNode } from './inputs.js';
import { insertPoint, isSingle, lastAnchor, pathOf } from './path-edits.js';
import { fromGame, rounded, worldSpace, type Point } from './space.js';
import type { Space, Surroundings, Tracks } from './types.js';

/** A share of the rail's length, and the number of the target that is looked at there. */
export type LookKey = readonly [share: number, target: number];

const SHARE_DIGITS = 4;
/** Two keys may not have the same share, and those that the editor places keep this far apart. */
const KEY_GAP = 0.001;

/** Returns the frame of the target that an input names. With no target, a node works in the world's. */
export function spaceOf(node: WrittenNode, input: string, around: Surroundings): Space {
  const param = node.paramOf(input);
  return (param !== undefined && around.target(param)) || worldSpace(around.origin);
}

export function placeAt(tracks: Tracks, path: Path, share: number): { position: Triple; tangent: Triple } {
  const [track, spot] = [tracks.trackOf(path), new tracks.Spot()];
  spot.distance = share * track.length;
  track.place(spot);
  return { position: spot.position.toArray(), tangent: spot.tangent.toArray() };
}

export function shareNearest(tracks: Tracks, path: Path, point: Point): number {
  const [track, spot] = [tracks.trackOf(path), new tracks.Spot()];
  track.nearest(spot.position.clone().set(...point), spot);
  return track.length > 0 ? spot.distance / track.length : 0;
}

export class WrittenRail {
  readonly path: Path;
  readonly space: Space;
  readonly targets: readonly Point[];
  /** They are spread evenly if the definition gives none, as in the engine. */
  readonly keys: readonly LookKey[];
  readonly #around: Surroundings;
  readonly #path: Input<Path>;
  readonly #targets: Input<Path>;
  readonly #keys: Input<Curve>;

  /** Returns undefined unless the node is a rail whose path is written down. */
  static of(node: WrittenNode, around: Surroundings): WrittenRail | undefined {
    return node.type === 'rail' && node.input('path', pathOf).value ? new WrittenRail(node, around) : undefined;
  }

  private constructor(
    readonly node: WrittenNode,
    around: Surroundings,
  ) {
    this.#around = around;
    this.#path = node.input('path', pathOf);
    this.#targets = node.input('lookTargets', pathOf);
    this.#keys = node.input('lookKeys', curveOf);
    this.path = this.#path.value!;
    this.space = spaceOf(node, 'relativeTo', around);
    const [targets, keys] = [this.#targets.value, this.#keys.value];
    const single = targets && isSingle(targets);
    this.targets = targets?.points.slice(0, single ? 1 : undefined) ?? [];
    const spans = Math.max(this.targets.length - (this.path.closed ? 0 : 1), 1);
    const spread = this.#keys.write ? this.targets.map((_, i): LookKey => [i / spans, i]) : [];
    this.keys = (keys ?? spread).flatMap(([share, i]): LookKey[] =>
      targets?.points[i] ? [[share, single ? 0 : i]] : [],
    );
  }

  /** Whether look targets can be added and removed, which takes both of their inputs. */
  get canLook(): boolean {
    return Boolean(this.#targets.write && this.#keys.write);
  }

  /** @param recounted Whether points have come or gone. Each look key then stays at its place, and gets a new share. */
  writePath(draft: Draft, path: Path, recounted: boolean): void {
    const { tracks } = this.#around;
    this.#path.write!(draft, writePath(path));
    if (!recounted || !this.#keys.value || this.keys.length === 0) return;
    const keys = this.keys.reduce((kept: LookKey[], [share, target]) => {
      return withKey(kept, shareNearest(tracks, path, placeAt(tracks, this.path, share).position), target);
    }, []);
    this.#keys.write!(draft, keys);
  }

  /** Adds a point at the end. Returns its number. */
  addPoint(draft: Draft, place: Point): number {
    const { digits } = this.#around;
    const path = insertPoint(this.path, lastAnchor(this.path), rounded(fromGame(this.space, place), digits), digits);
    this.writePath(draft, path, true);
    return lastAnchor(path);
  }

  /** Adds a target that is looked at from the place on the rail that is nearest to `eye`. Returns its number. */
  addTarget(draft: Draft, place: Point, eye: Point): number {
    const { targets, keys, space, path } = this;
    const { tracks, digits } = this.#around;
    // The eye is rounded as a point that was laid there has been, so that the key lands on that point.
    const share = shareNearest(tracks, path, rounded(fromGame(space, eye), digits));
    this.#writeTargets(draft, [...targets, rounded(fromGame(space, place), digits)]);
    this.#keys.write!(draft, withKey(keys, share, targets.length));
    return targets.length;
  }

  moveTarget(draft: Draft, index: number, to: Point): void {
    const { targets } = this;
    this.#writeTargets(
      draft,
      targets.with(index, rounded(fromGame(this.space, to), this.#around.digits, targets[index])),
    );
  }

  removeTarget(draft: Draft, index: number): void {
    const keys = this.keys.flatMap(([share, i]) =>
      i === index ? [] : [[round(share, SHARE_DIGITS), i > index ? i - 1 : i]],
    );
    this.#writeTargets(draft, this.targets.toSpliced(index, 1));
    this.#keys.write!(draft, keys.length > 0 ? keys : undefined);
  }

  /** Slides a key to the place on the rail that is nearest to `to`. It stops short of the keys beside it. */
  moveKey(draft: Draft, index: number, to: Point): void {
    const share = shareNearest(this.#around.tracks, this.path, fromGame(this.space, to));
    const [low, high] = [(this.keys[index - 1]?.[0] ?? -1) + KEY_GAP, (this.keys[index + 1]?.[0] ?? 2) - KEY_GAP];
    if (low > high) return;
    const key: LookKey = [Math.min(Math.max(share, low), high), this.keys[index][1]];
    this.#keys.write!(draft, roundedKeys(this.keys.with(index, key)));
  }

  #writeTargets(draft: Draft, targets: readonly Point[]): void {
    this.#targets.write!(draft, targets.length > 1 ? targets : targets[0] && [targets[0], targets[0]]);
  }
}

function curveOf(written: unknown): Curve {
  return (written as unknown[]).map((key) => partsOf(key, 2) as [number, number]);
}

function roundedKeys(keys: readonly LookKey[]): LookKey[] {
  return keys.map(([share, target]) => [round(share, SHARE_DIGITS), target]);
}

/** Adds a key. If its share is taken, it goes halfway to the next key or the end, or else to the one before. */
function withKey(keys: readonly LookKey[], share: number, target: number): LookKey[] {
  const taken = keys.findIndex(([other]) => Math.abs(other - share) < KEY_GAP);
  if (taken >= 0) {
    const [before, at, after] = [keys[taken - 1]?.[0] ?? 0, keys[taken][0], keys[taken + 1]?.[0] ?? 1];
    share = (at + (after - at >= 2 * KEY_GAP ? after : before)) / 2;
  }
  return roundedKeys([...keys, [share, target] as const].toSorted(([a], [b]) => a - b));
}
