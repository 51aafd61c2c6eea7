// How the parameters of a modifier or an action are stored: by name, leaving out those that were not given.

import { checkRecord, fail, own } from '../../../../shared/errors.js';
import type { LayerManifest, LayerStart } from '../../../../shared/layers.js';
import { checkValue, targetsIn } from '../../../../shared/values.js';
import type { MapTarget, Stored } from '../../core/state/stored-fields.js';
import { targetIdsOf } from '../../core/state/stored-slots.js';

/** Adds the targets that they name to `used`. */
export function saveParams({ params }: LayerStart, manifest: LayerManifest, used: Set<number>): Stored {
  const given = manifest.params.flatMap((shape, i) => {
    const value = params[i];
    for (const id of value === null ? [] : targetsIn(shape, value)) used.add(id);
    return value === null ? [] : [[shape.name, value]];
  });
  return { params: Object.fromEntries(given) as Stored };
}

export function readParams(
  stored: Stored,
  manifest: LayerManifest,
  path: string,
  map: MapTarget,
): LayerStart['params'] {
  return manifest.params.map((shape) => {
    const value = own(checkRecord(stored.params, `${path}.params`), shape.name);
    const at = `${path}.params.${shape.name}`;
    if (value === undefined) return shape.required ? fail(at, 'this is required') : null;
    return checkValue(shape, value, at, targetIdsOf(map));
  });
}
