// What the presets that follow a character have in common.

import type { NodeDefinition } from '../../../shared/definition.js';
import type { Param, PresetBase, TARGET, World } from './common.js';

/** A definition whose parameters are `target`, these numbers, and any others. */
export interface CharacterCamera<Numbers extends string, Others = {}> extends PresetBase {
  readonly params: { readonly target: typeof TARGET } & Readonly<Record<Numbers, Param<'number', number>>> & Others;
}

export interface CollisionOptions {
  /** Whether colliders push the camera in; true. */
  collision?: boolean;
  /** Metres kept clear round it; 0.2. */
  radius?: number;
  /** The collision mask of the colliders that push it; -1, which matches all. */
  layers?: number;
}

export const COLLISION: Required<CollisionOptions> = { collision: true, radius: 0.2, layers: -1 };

/** Returns the first nodes of a character's camera: the lens, and a pivot that trails a point above the target. */
export function followHead(halfLife: number | readonly number[], { scale }: World): NodeDefinition[] {
  return [
    { node: 'lens', fov: { param: 'fov' } },
    {
      node: 'follow',
      id: 'follow',
      target: { param: 'target' },
      offset: [0, { param: 'height' }, 0],
      halfLife,
      maxLag: 1.5 * scale,
    },
  ];
}

/** Returns the last nodes of a character's camera: collision, if it is wanted, and shake. */
export function collideAndShake(
  { collision, radius, layers }: Required<CollisionOptions>,
  inputs?: object,
): NodeDefinition[] {
  const push = { node: 'collisionPush', id: 'collision', radius, layers, minOcclusionTime: 0.1, ...inputs };
  return [...(collision ? [push] : []), { node: 'impulse', id: 'impulse' }];
}
