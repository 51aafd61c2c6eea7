// Measures the paths that are written in definitions between frames, so that no frame has to.

import type { Path } from '../../../../shared/definition.js';
import { isRecord } from '../../../../shared/errors.js';
import { inRuns, runInPieces, type Pieces } from '../../../../shared/pieces.js';
import { freeze } from '../../core/block/data-block.js';
import type { CameraType } from '../../core/compile/camera-type.js';
import type { Feature } from '../../core/feature.js';
import { measure } from '../../maths/paths/track.js';

const POINTS_AT_A_TIME = 2048;

/** Measures long paths ahead of their use. Without it, each is measured in the first frame that uses it. */
export const paths: Feature = {
  name: 'paths',
  start: () => ({
    prepare: (types, blends) => runInPieces(measurePathsIn([...types.flatMap(valuesIn), ...blends])),
  }),
};

/** A type's literals, its defaults and its transitions. */
function valuesIn({ layout, enter, exit }: CameraType): unknown[] {
  return [...layout.slots.map(({ initial }) => initial), enter, exit];
}

/** @param values Checked values, and transitions, whose inputs are searched too. */
function* measurePathsIn(values: readonly unknown[]): Pieces {
  for (const value of values) {
    if (!isRecord(value)) continue;
    if (isRecord(value.inputs)) yield* measurePathsIn(Object.values(value.inputs));
    if (!Array.isArray(value.points)) continue;
    const path = value as unknown as Path;
    // A data block freezes what it is given, which for a long path would hold up a frame too.
    yield* inRuns(path.points.length, POINTS_AT_A_TIME, (from, to) => freeze(path.points.slice(from, to)));
    yield* measure(freeze(path));
  }
}
