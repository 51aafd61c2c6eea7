// The game in which test/samples/snapshot-v1-dropped-state.json was taken, after `SAVED_AT` frames. Its nodes and its
// blend stored state in version 1 that they no longer have.

const [HERO, FOE] = [{ param: 'hero' }, { param: 'foe' }];
const params = { hero: { type: 'target' }, foe: { type: 'target' }, group: { type: 'targets' } };
const RAIL = [
  [0, 2, 8],
  [6, 3, 2],
  [0, 4, -9],
];
const CHILDREN = [
  [
    { node: 'rail', path: RAIL, face: 'forward' },
    { node: 'glide', velocity: [0, 1, 0] },
  ],
  [{ node: 'follow', target: HERO }, { node: 'spiral' }],
  [
    { node: 'follow', target: HERO },
    { node: 'lockOn', target: FOE },
  ],
  [{ node: 'frameGroup', targets: { param: 'group' }, halfLife: 0.3 }],
];

export const SAVED_AT = 20;

export const CAMERAS = {
  from: { params, nodes: [{ node: 'mix', children: CHILDREN.map((nodes) => ({ nodes })) }] },
  to: {
    params,
    nodes: [
      { node: 'shot', target: HERO, screen: [-0.4, -0.3], other: FOE, halfLife: 0.2 },
      { node: 'confine', radius: 3, softEdge: 1 },
    ],
  },
};

/** Tracks the game's two targets. Returns a function that plays the frame with that number, from 0. */
export function joinGame(cameras) {
  const [hero, foe] = [{ position: { x: 0, y: 0, z: 0 } }, { position: { x: 0, y: 0, z: -9 } }];
  const group = [cameras.track(hero, { key: 'hero' }), cameras.track(foe, { key: 'foe' })];
  const given = { hero: group[0], foe: group[1], group };
  return (frame) => {
    hero.position.x = frame / 8;
    foe.position.y = frame / 16;
    if (frame === 0) cameras.activate('from', { params: given });
    if (frame === 10) cameras.activate('to', { params: given, transition: { type: 'inertialized', duration: 1 } });
    cameras.submit(1 / 60);
    const { position, quaternion, fov } = cameras.read();
    return [position.x, position.y, position.z, quaternion.x, quaternion.y, quaternion.z, quaternion.w, fov];
  };
}
