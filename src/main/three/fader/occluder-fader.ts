// Fades the meshes that stand between a camera and its subject, and the subject itself as the lens nears it.

import type { LOD, Mesh, Object3D } from 'three';
import { checkKeys, mismatch } from '../../../../shared/errors.js';
import type { View } from '../../core/view.js';
import type { Occluder } from '../../features/collision/api.js';
import { BodyFader } from './body-fader.js';
import { FadedMesh, ROUNDING } from './faded-mesh.js';
import { SpareMaterials, type Fade } from './materials.js';

export interface OccluderFaderOptions {
  /** The share of its own opacity that an occluder keeps; 0.25 by default. */
  opacity?: number;
  /** Seconds to fade, out or back in; 0.2 by default. */
  duration?: number;
  /** What the camera follows. It fades away, with every mesh below it, as the lens nears it. */
  subject?: Object3D;
  /** Others that fade as the lens nears them, and while they hide `subject`. The array is read in every `update`. */
  characters?: readonly Object3D[];
  /** Metres from the lens at which a character is gone, and at which it is whole; [0.25, 1] by default. */
  lensRange?: readonly [number, number];
}

export interface OccluderFader {
  /** Call once a frame, after `read`. */
  update(dt: number): void;
  /** Restores everything at once. */
  dispose(): void;
}

/** A mesh that is fading out, faded, or fading back in. */
interface Entry extends Fade {
  readonly faded: FadedMesh;
  /** Null once it is out of the way. */
  occluder: Occluder | null;
  /** How far the fade has gone, from 0 for untouched to 1 for fully faded. */
  progress: number;
}

/**
 * Fades the meshes that a view's `fadeOccluders` nodes report, and restores them once they are out of the way. The
 * `subject` and the `characters` need no node and no collider.
 */
export function createOccluderFader(
  view: { readonly occluders: readonly Occluder[] },
  options: OccluderFaderOptions = {},
): OccluderFader {
  if (!Array.isArray(view?.occluders)) mismatch('createOccluderFader(view)', 'a camera service or a view', view);
  const path = 'createOccluderFader: options';
  checkKeys(options, ['opacity', 'duration', 'subject', 'characters', 'lensRange'], path);
  const { opacity = 0.25, duration = 0.2, subject, characters = [], lensRange } = options;
  if (!(Number.isFinite(opacity) && opacity >= 0 && opacity <= 1))
    mismatch(`${path}.opacity`, 'a number from 0 to 1', opacity);
  if (!(Number.isFinite(duration) && duration >= 0)) mismatch(`${path}.duration`, 'seconds, 0 or more', duration);
  if ((subject !== undefined || options.characters) && !subject?.isObject3D)
    mismatch(`${path}.subject`, 'an Object3D', subject);
  if (subject && !('lastPose' in view)) mismatch('createOccluderFader(view)', 'a camera service or a view', view);
  if (!Array.isArray(characters)) mismatch(`${path}.characters`, 'an array', characters);
  if (
    lensRange !== undefined &&
    !(Array.isArray(lensRange) && lensRange.every(Number.isFinite) && lensRange[0] >= 0 && lensRange[1] > lensRange[0])
  )
    mismatch(`${path}.lensRange`, 'two rising distances', lensRange);

  const entries: Entry[] = [];
  const spares = new SpareMaterials();
  const bodies = subject && new BodyFader({ subject, characters, opacity, lensRange }, spares);
  let listed: readonly Occluder[] | undefined;
  let disposed = false;

  function accept(occluders: readonly Occluder[]): void {
    listed = occluders;
    for (const entry of entries) entry.occluder = null;
    for (const occluder of occluders) {
      if (!occluder.object || !occluder.collider.alive) continue;
      for (const mesh of withCoarseLevels(occluder.object as Mesh)) {
        const instanced = 'isInstancedMesh' in mesh || 'isBatchedMesh' in mesh;
        const faded = FadedMesh.of(mesh, instanced ? occluder.instanceId : undefined);
        if (!faded) continue;
        const known = entries.find((entry) => entry.faded === faded);
        if (known) known.occluder = occluder;
        else faded.hold(entries[entries.push({ faded, occluder, progress: 0, share: 1, writesDepth: false }) - 1]);
      }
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
        if (hides || entry.progress > ROUNDING) {
          entry.share = 1 - entry.progress + opacity * entry.progress;
          entry.faded.update();
        } else {
          entry.faded.release(entry, spares);
          entries.splice(i, 1);
        }
      }
      if (!bodies) return;
      bodies.step = step;
      bodies.update((view as unknown as View).lastPose);
    },

    dispose() {
      disposed = true;
      for (const entry of entries.splice(0)) entry.faded.release(entry, spares);
      bodies?.dispose();
      spares.dispose();
    },
  };
}

/** Only the finest level of an `LOD` is ever reported, but another may be the one that is drawn. */
function withCoarseLevels(mesh: Mesh): Mesh[] {
  const meshes = [mesh];
  for (let link: Object3D = mesh; link.parent; link = link.parent) {
    const { isLOD, levels } = link.parent as LOD;
    if (!isLOD || levels[0]?.object !== link) continue;
    for (const { object } of levels.slice(1))
      object.traverse((each) => (each as Mesh).isMesh && !('isFaderStandIn' in each) && meshes.push(each as Mesh));
  }
  return meshes;
}
