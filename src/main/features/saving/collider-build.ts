// What a collider is made of, in memory and in a recording.

import { MATRIX_WORDS, type ColliderData, type GeometryData, type GeometryList } from '../../../../shared/colliders.js';
import { checkList, checkRecord, fail } from '../../../../shared/errors.js';
import { readNumber } from '../../../../shared/exact-json.js';
import { fromBase64, toBase64, type RecordedCall } from './recording-format.js';

export type StoredBuild = RecordedCall & { call: 'buildCollider' };

/** A `buildCollider` call that shares its arrays with the service. They are encoded only for a file. */
export class ColliderBuild {
  readonly call = 'buildCollider';
  readonly collider: number;
  readonly data: ColliderData;
  readonly geometries: GeometryList;

  constructor(data: ColliderData, geometries: GeometryList) {
    this.collider = data.id;
    this.data = data;
    this.geometries = geometries;
  }

  /** @param stored The geometries that the file has already, which this adds to. */
  store(stored: Set<number>): StoredBuild {
    const missing = this.geometries.filter(([id]) => !stored.has(id) && stored.add(id));
    return {
      call: this.call,
      collider: this.collider,
      geometries: missing.map(([id, data]) => [
        id,
        'positions' in data
          ? { positions: toBase64(data.positions), index: data.index && toBase64(data.index) }
          : { ...data },
      ]),
      parts: toBase64(this.data.parts),
      matrices: toBase64(this.data.matrices),
    };
  }
}

/** The result lacks the geometries that an earlier call in the file has. */
export function readBuild(call: StoredBuild): ColliderBuild {
  const geometries = checkList(call.geometries, 'geometries').map((entry) => {
    const [id, stored] = checkList(entry, 'geometries');
    return [readNumber(id, 'geometry id'), readGeometry(checkRecord(stored, 'geometry'))] as const;
  });
  const parts = new Int32Array(fromBase64(call.parts, 'parts'));
  const matrices = new Float64Array(fromBase64(call.matrices, 'matrices'));
  if (matrices.length !== parts.length * MATRIX_WORDS || !matrices.every(Number.isFinite))
    fail('matrices', 'they are damaged');
  return new ColliderBuild({ id: readNumber(call.collider, 'collider'), parts, matrices }, geometries);
}

function readGeometry(stored: Record<string, unknown>): GeometryData {
  if (stored.positions === undefined)
    return { radius: readNumber(stored.radius, 'radius'), height: readNumber(stored.height, 'height') };
  const positions = new Float32Array(fromBase64(stored.positions, 'positions'));
  const index = stored.index === null ? null : new Uint32Array(fromBase64(stored.index, 'index'));
  const corners = index ? index.length : positions.length / 3;
  const whole = corners > 0 && corners % 3 === 0 && positions.length % 3 === 0 && positions.every(Number.isFinite);
  if (!whole || index?.some((vertex) => vertex * 3 >= positions.length)) fail('geometry', 'it is damaged');
  return { positions, index };
}
