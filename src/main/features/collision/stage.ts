// Gives a collider and its geometries to an engine, in pieces.

import { transfer } from 'comlink';
import type { ColliderData, GeometryData, GeometryList } from '../../../../shared/colliders.js';
import { inRuns, runInPieces, type Pieces } from '../../../../shared/pieces.js';
import type { Stage } from '../../core/link/staging.js';
import type { Transport } from '../../core/transport/transport.js';

/** Transferring thousands of buffers at once would hold up the main thread. */
const GEOMETRIES_A_CALL = 128;
const NUMBERS_A_PIECE = 1 << 16;

type Numbers = Float32Array | Float64Array | Uint32Array | Int32Array;

export interface NumberedGeometry {
  readonly id: number;
  readonly data: GeometryData | null;
}

/** The geometries that each engine has been given. */
const given = new WeakMap<Transport, WeakSet<NumberedGeometry>>();

/** Returns what has an engine build a collider, and those of its geometries that the engine does not have yet. */
export function colliderStage(geometries: readonly NumberedGeometry[], collider: ColliderData): Stage {
  return async (transport, lost) => {
    const known = given.get(transport) ?? new WeakSet();
    given.set(transport, known);
    const missing = geometries.filter((geometry) => !known.has(geometry));
    const list = missing.map(({ id, data }) => [id, data!] as const);
    await send(transport, list, collider, lost);
    for (const geometry of missing) known.add(geometry);
  };
}

/** A worker gets copies, made in pieces and then transferred. */
async function send(
  transport: Transport,
  geometries: GeometryList,
  collider: ColliderData,
  signal: AbortSignal,
): Promise<void> {
  const { control } = transport;
  let buffers: ArrayBuffer[] = [];

  function* copy<Source extends Numbers>(source: Source): Pieces<Source> {
    if (transport.kind === 'inline') return source;
    const copied = new (source.constructor as new (length: number) => Source)(source.length);
    yield* inRuns(source.length, NUMBERS_A_PIECE, (from, to) => copied.set(source.subarray(from, to), from));
    buffers.push(copied.buffer as ArrayBuffer);
    return copied;
  }
  function* copyGeometries(batch: GeometryList): Pieces<[number, GeometryData][]> {
    const copies: [number, GeometryData][] = [];
    for (const [id, data] of batch) {
      if (!('positions' in data)) copies.push([id, data]);
      else
        copies.push([id, { positions: yield* copy(data.positions), index: data.index && (yield* copy(data.index)) }]);
    }
    return copies;
  }

  for (let from = 0; from < geometries.length; from += GEOMETRIES_A_CALL, buffers = []) {
    const batch = await runInPieces(copyGeometries(geometries.slice(from, from + GEOMETRIES_A_CALL)), signal);
    await control.stageGeometries(transfer(batch, buffers));
  }
  const parts = await runInPieces(copy(collider.parts), signal);
  const matrices = await runInPieces(copy(collider.matrices), signal);
  await control.stageCollider(transfer({ id: collider.id, parts, matrices }, buffers));
}
