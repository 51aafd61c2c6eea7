import type { Mesh } from 'three';
import { checkKeys, mismatch } from '../../../../shared/errors.js';
import type { Occluder } from '../../features/collision/api.js';
import { Ghost, type Fade } from './ghost.js';
import { SpareMaterials } from './materials.js';

export interface OccluderFaderOptions {
  /** The share of its own opacity that an occluder keeps; 0.25 by default. */
  opacity?: number;
  /** Seconds to fade, out or back in; 0.2 by default. */
  duration?: number;
}

export interface OccluderFader {
  /** Call once a frame, after `read`. */
  update(dt: number): void;
  /** Restores everything at once. */
  dispose(): void;
}

interface Entry extends Fade {
  readonly ghost: Ghost;
  /** Null once it is out of the way. */
  occluder: Occluder | null;
  /** From 0, untouched, to 1. */
  progress: number;
}

/** Fades the meshes that a view's `fadeOccluders` nodes report, and restores them once they are out of the way. */
export function createOccluderFader(
  view: { readonly occluders: readonly Occluder[] },
  options: OccluderFaderOptions = {},
): OccluderFader {
  if (!Array.isArray(view?.occluders)) mismatch('createOccluderFader(view)', 'a camera service or a view', view);
  const path = 'createOccluderFader: options';
  checkKeys(options, ['opacity', 'duration'], path);
  const { opacity = 0.25, duration = 0.2 } = options;
  if (!(Number.isFinite(opacity) && opacity >= 0 && opacity <= 1))
    mismatch(`${path}.opacity`, 'a number from 0 to 1', opacity);
  if (!(Number.isFinite(duration) && duration >= 0)) mismatch(`${path}.duration`, 'seconds, 0 or more', duration);

  const entries: Entry[] = [];
  const spares = new SpareMaterials();
  let listed: readonly Occluder[] | undefined;
  let disposed = false;

  function accept(occluders: readonly Occluder[]): void {
    listed = occluders;
    for (const entry of entries) entry.occluder = null;
    for (const occluder of occluders) {
      const mesh = occluder.object as Mesh | null;
      const ghost = mesh && occluder.collider.alive && Ghost.of(mesh, occluder.instanceId);
      if (!ghost) continue;
      const known = entries.find((entry) => entry.ghost === ghost);
      if (known) known.occluder = occluder;
      else ghost.hold(entries[entries.push({ ghost, occluder, progress: 0, share: 1 }) - 1]);
    }
  }

  return {
    update(dt) {
      if (disposed) return;
      if (!(Number.isFinite(dt) && dt >= 0)) mismatch('fader.update(dt)', 'seconds, 0 or more', dt);
      if (view.occluders !== listed) accept(view.occluders);
      const step = duration > 0 ? dt / duration : 1;
      for (let i = entries.length - 1; i >= 0; i--) {
        const entry = entries[i];
        const hides = entry.occluder?.collider.alive === true;
        entry.progress = Math.min(entry.progress + (hides ? step : -step), 1);
        // Allows for rounding: ten steps of 0.1 undo a whole fade.
        if (hides || entry.progress > 1e-9) {
          entry.share = 1 - entry.progress + opacity * entry.progress;
          entry.ghost.update();
        } else {
          entry.ghost.release(entry, spares);
          entries.splice(i, 1);
        }
      }
    },

    dispose() {
      disposed = true;
      for (const entry of entries.splice(0)) entry.ghost.release(entry, spares);
      spares.dispose();
    },
  };
}
