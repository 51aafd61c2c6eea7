// The limits on what one service can hold. Input past one is refused with an error that names it.

export const LIMITS = {
  targets: 4096,
  cameraTypes: 1024,
  nodes: 256,
  /** Parameters and variables of one camera, together. */
  parameters: 1024,
  nesting: 16,
  /** Names, over all the cameras and patches that are defined or running. */
  channels: 16,
  commands: 4096,
  watches: 1024,
  views: 8,
  /** Modifiers, patches and actions in one view, those that are fading out included. */
  layers: 128,
  contexts: 256,
  shots: 256,
  triangles: 5_000_000,
  /** Of one path that is given in a call, and so has to be measured inside a frame. */
  points: 20_000,
  /** Of one path or curve in `define`, which the worker reads whole between two frames. */
  definedPoints: 100_000,
  /** Of definitions given in one call, reckoned as the least that they take as JSON. */
  definitionBytes: 8_000_000,
  /** Past this many in a view the oldest blend is frozen, so this limit raises no error. */
  blends: 32,
} as const;

const COUNTED: Record<keyof typeof LIMITS, string> = {
  targets: 'targets',
  cameraTypes: 'camera types',
  nodes: 'nodes in a camera',
  parameters: 'parameters and variables in a camera',
  nesting: 'levels of nesting',
  channels: 'channels in a service',
  commands: 'commands waiting',
  watches: 'watches',
  views: 'views',
  layers: 'modifiers, patches and actions in a view',
  contexts: 'contexts',
  shots: 'rules or shots',
  triangles: 'collider triangles',
  points: 'points of a path in a call; write a longer path in a definition',
  definedPoints: "points in one list of define; give a longer path in the service's options",
  definitionBytes: 'bytes of definitions',
  blends: 'blends',
};

export function checkLimit(limit: keyof typeof LIMITS, count: number, path: string): void {
  if (count > LIMITS[limit]) {
    throw new RangeError(`${path}: past the limit of ${LIMITS[limit].toLocaleString('en')} ${COUNTED[limit]}`);
  }
}
