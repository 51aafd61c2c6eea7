import type { Tap } from '../tap/types.js';
import type { GizmoOptions, Gizmos } from './types.js';

export type { GizmoKind, GizmoOptions, Gizmos } from './types.js';

export function createGizmos(_tap: Tap, _options: GizmoOptions): Gizmos {
  const show = { frustums: true, pivots: true, sweeps: true, rails: true, volumes: true, zones: true };
  return { show, view: 0, enabled: true, mountOutside: () => null, dispose() {} };
}
