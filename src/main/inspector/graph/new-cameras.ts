// What a new camera or patch can start from.

import type { CameraDefinition, NodeDefinition } from '../../../../shared/definition.js';
import * as presets from '../../presets/index.js';
import type { Owner } from '../document/written.js';
import type { Catalog } from '../model/catalog.js';

export interface Template {
  /** What the list calls it. */
  readonly name: string;
  readonly description: string;
  readonly purpose?: string;
  /** What it becomes. The name gets a number if it is taken. */
  readonly owner: Owner;
  readonly definition: CameraDefinition;
  /** Why this game cannot have it. */
  readonly refusal?: string;
}

const PRESETS: Record<keyof typeof presets, string> = {
  thirdPerson: 'Orbits a character by look input, stays out of walls, and drifts back behind a run.',
  shoulderAim: 'Aims over a shoulder, and swaps sides.',
  firstPerson: "Looks out of a character's eyes.",
  lockOn: 'Stands behind the player, and keeps an enemy in view.',
  vehicle: 'Chases a car or a plane, and widens with its speed.',
  topDown: 'Looks down on a character, and leads its moves.',
  sideScroller: 'Follows a character from the side, with a dead zone.',
  strategy: 'Pans, turns and zooms over a map.',
  orbitViewer: 'Turns round a model, and zooms and pans.',
  freeFly: 'Flies freely, for photo modes and debugging.',
};

/** @param scale The world's units in a metre, if that is not 1. */
export function templatesFor(catalog: Catalog, scale: number | undefined): Template[] {
  const scaled = scale === undefined ? {} : { scale };
  const makers: Record<string, (options: typeof scaled) => CameraDefinition> = presets;
  const made = Object.entries(PRESETS).map(([name, description]): Template => {
    const definition = makers[name](scaled);
    const lacking = (definition.nodes as NodeDefinition[]).find(({ node }) => node && !catalog.nodes.has(node));
    const refusal = lacking && `This game's worker has no node "${lacking.node}".`;
    return {
      name,
      description,
      purpose: 'preset',
      owner: { kind: 'camera', name },
      definition,
      refusal,
    };
  });
  return [
    {
      name: 'Empty camera',
      description: 'Has no nodes yet, and stays where the picture was.',
      owner: { kind: 'camera', name: 'camera' },
      definition: { ...scaled, nodes: [] },
    },
    {
      name: 'Empty patch',
      description: 'Its nodes run on top of any camera, for a kick or a zoom.',
      owner: { kind: 'patch', name: 'patch' },
      definition: { nodes: [] },
    },
    ...made,
  ];
}
