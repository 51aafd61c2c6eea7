// The cameras that dollygrip's contestants run.
import { defineCamera, type CameraDefinition, type NodeDefinition } from 'dollygrip';
import { BOOM, HALF_LIFE, PROBE_RADIUS } from './job.ts';

export const free = defineCamera({
  params: {
    target: { type: 'target', required: true },
    group: { type: 'targets' },
    pitch: { type: 'number', default: 0 },
    offset: { type: 'vec3', default: [0, 0, BOOM] },
  },
  nodes: [
    { node: 'follow', id: 'follow', target: { param: 'target' }, halfLife: HALF_LIFE },
    { node: 'lookInput', pitch: { param: 'pitch' }, halfLife: HALF_LIFE },
    { node: 'boom', offset: { param: 'offset' } },
  ],
});

export const colliding = defineCamera({
  ...free,
  nodes: [...free.nodes, { node: 'collisionPush', radius: PROBE_RADIUS }],
});

const target = { param: 'target' };

/** What a rich camera adds to the job: values wired into small offsets, a lens, and shake. None of it changes the trail. */
const extras = (i: number): NodeDefinition[] => [
  { node: 'speedOf', id: `pace${i}`, target, halfLife: 0.3 },
  { node: 'remap', id: `wide${i}`, value: { from: `pace${i}.speed` }, inMax: 20, outMin: 50, outMax: 70 },
  { node: 'filter', id: `soft${i}`, value: { from: `wide${i}.value` }, halfLife: 0.2 },
  { node: 'lens', fov: { from: `soft${i}.value` } },
  { node: 'setRotation', mode: 'add', roll: 0.1 },
  { node: 'focus', target, halfLife: 0.2 },
  { node: 'noise', seed: i },
  { node: 'impulse' },
  { node: 'exposure', stops: 0.1 },
];

/** The colliding camera, filled up to that many nodes. */
export function withNodes(count: number): CameraDefinition {
  const added = Array.from({ length: count }, (_, i) => extras(i)).flat();
  return { ...colliding, nodes: [...colliding.nodes, ...added].slice(0, count) };
}

/** The free camera, which also keeps a group in view. */
export const framing: CameraDefinition = {
  ...free,
  nodes: [...free.nodes, { node: 'frameGroup', targets: { param: 'group' }, radius: 0.5 }],
};
