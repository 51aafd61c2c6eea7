// Works out where a camera starts from its definition alone, so that one that is not running has a frustum too.

import { Quaternion } from 'three';
import { DEFAULT_LENS } from '../../../../../shared/pose-fields.js';
import type { PlainPose, Triple } from '../../model/types.js';
import { numberOf, type WrittenNode } from './inputs.js';
import { bearingOf, minus, plus, quaternionOf, toGame, tripleOf, worldSpace } from './space.js';
import type { Space, Surroundings } from './types.js';
import { placeAt, WrittenRail } from './written-rail.js';

type Building = { -readonly [Key in keyof PlainPose]: PlainPose[Key] };

/** Returns undefined for a camera whose place depends on the game. */
export function startPoseOf(nodes: readonly WrittenNode[], around: Surroundings): PlainPose | undefined {
  const world = worldSpace(around.origin);
  const lens = { ...DEFAULT_LENS, ...nodes[0]?.definitions.lens, aspect: around.aspect };
  const pose: Omit<Building, 'position'> = { ...lens, quaternion: [0, 0, 0, 1], projection: 'perspective' };
  let position: Triple | undefined;
  for (const node of nodes) {
    if (node.key.includes('children')) continue;
    const triple = (name: string): Triple | undefined => node.input(name, tripleOf).value;
    const place = (name: string): Triple | undefined => triple(name) && toGame(world, triple(name)!);
    const rail = WrittenRail.of(node, around);
    if (rail) {
      position = toGame(rail.space, placeAt(around.tracks, rail.path, 0).position);
      pose.quaternion = firstFacing(rail, around) ?? pose.quaternion;
    } else if (node.type === 'fixedPose') {
      position = place('position') ?? position;
      if (triple('rotation')) pose.quaternion = quaternionOf(triple('rotation')!);
    } else if (node.type === 'glide') {
      position = place('start') ?? position;
    } else if (position && (node.type === 'lookAt' || node.type === 'compose') && node.step.by !== 'moving') {
      const param = node.paramOf('target');
      const aim = (param !== undefined && around.target(param)?.position) || place('point');
      if (aim) pose.quaternion = quaternionOf(bearingOf(minus(plus(aim, triple('offset') ?? [0, 0, 0]), position)));
    } else if (node.type === 'lens') {
      pose.fov = node.input('fov', numberOf).value ?? pose.fov;
    } else if (node.type === 'orthographic') {
      pose.projection = 'orthographic';
      pose.orthoHeight = node.input('height', numberOf).value ?? pose.orthoHeight;
    }
  }
  return position && { ...pose, position };
}

function firstFacing(rail: WrittenRail, { tracks }: Surroundings): Space['quaternion'] | undefined {
  const { position, tangent } = placeAt(tracks, rail.path, 0);
  const { face } = rail.node.step;
  const target = rail.targets[rail.keys[0]?.[1]];
  if (!target && face !== 'forward' && face !== 'backward') return undefined;
  const line = target ? minus(target, position) : plus([0, 0, 0], tangent, face === 'forward' ? 1 : -1);
  return new Quaternion(...rail.space.quaternion).multiply(new Quaternion(...quaternionOf(bearingOf(line)))).toArray();
}
