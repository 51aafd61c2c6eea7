import { builtInNodes } from 'dollygrip/worker';
import { fixed, FOE, follow, GROUP, HERO } from '../../support/rig.js';

const LOOK = { node: 'lookInput', yaw: 20, pitch: -15 };
const PAIR = { id: 'pair', a: HERO, b: FOE };
const RIDE = { node: 'mount', target: HERO, offset: [0.4, 1.2, 3], rotation: [10, -5, 2] };
const filtered = (inputs) => [
  RIDE,
  { node: 'pointBetween', ...PAIR, weight: 0 },
  { node: 'filter', id: 'soft', point: { from: 'pair.point' }, target: HERO, ...inputs },
  { node: 'boom', pivot: { from: 'soft.point' } },
];

/** A camera for each node, in which that node shows in the pose. All but `fixedPose`, `fly` and `pan` hang from the targets. */
export const NODE_RIGS: Record<string, any[]> = {
  fixedPose: [fixed([1, 2, 3], [40, -10, 5])],
  mount: [RIDE],
  offset: [RIDE, { node: 'offset', position: [0.3, 0.1, -1], rotation: [4, 6, -3], fov: 12 }],
  follow: [follow({ offset: [0, 2, 0], halfLife: 0.3 }), LOOK],
  "follow in the target's space": [RIDE, follow({ space: 'target', offset: [1, 2, 5], halfLife: [0.1, 0.2, 0.4] })],
  'follow with a limit': [follow({ halfLife: 0.5, maxLag: 1 }), LOOK],
  lookInput: [follow(), { ...LOOK, halfLife: 0.15 }],
  boom: [
    follow({ halfLife: 0.2 }),
    LOOK,
    {
      node: 'boom',
      offset: [1, 0, 4],
      scaleByPitch: [
        [-60, 2],
        [60, 0.5],
      ],
    },
  ],
  comfort: [RIDE, { node: 'comfort', level: true }],
  fly: [LOOK, { node: 'fly', position: [1, 2, 3], roll: 5, range: 20, collision: true }],
  zoomBoom: [follow({ halfLife: 0.2 }), LOOK, { node: 'zoomBoom', distance: 4, maxPan: 2 }],
  collisionPush: [follow({ halfLife: 0.2 }), LOOK, { node: 'boom' }, { node: 'collisionPush' }],
  'collisionPush with a subject': [
    follow({ offset: [0, 1.5, 0], halfLife: 0.1 }),
    LOOK,
    { node: 'boom' },
    { node: 'collisionPush', subject: HERO },
  ],
  shoulder: [follow({ halfLife: 0.2 }), LOOK, { node: 'shoulder', side: -1 }],
  groundClearance: [follow({ halfLife: 0.2 }), LOOK, { node: 'boom' }, { node: 'groundClearance' }],
  fadeOccluders: [RIDE, { node: 'fadeOccluders', target: FOE }],
  confine: [
    RIDE,
    { node: 'pointBetween', ...PAIR },
    { node: 'confine', center: { from: 'pair.point' }, radius: 4, softEdge: 1 },
  ],
  'confine by footprint': [
    follow({ offset: [0, 12, 6] }),
    { node: 'setRotation', rotation: [20, -60, 0] },
    { node: 'confine', min: [-1e4, -9, -1e4], max: [1e4, -9, 1e4], footprint: true },
  ],
  glide: [RIDE, { node: 'glide', offset: [2, 1, -2], space: 'camera', duration: 6, easeIn: 0.3 }],
  spiral: [
    follow({ halfLife: 0.2 }),
    { ...LOOK, minPitch: -15, maxPitch: -15 },
    { node: 'spiral', angle: 60, radius: 4, height: 1, endHeight: 2, duration: 6 },
  ],
  rail: [
    {
      node: 'rail',
      relativeTo: HERO,
      // A quarter of a circle of radius 4.
      path: {
        kind: 'nurbs',
        points: [
          [4, 1, 0],
          [4, 1, 4],
          [0, 1, 4],
        ],
        weights: [1, Math.SQRT1_2, 1],
      },
      speed: 1,
      face: 'forward',
    },
  ],
  'rail with look targets': [
    {
      node: 'rail',
      relativeTo: HERO,
      path: {
        points: [
          [4, 1, 0],
          [0, 2, 4],
          [-4, 1, 0],
          [0, 1, -4],
        ],
        closed: true,
      },
      duration: 8,
      repeat: 'once',
      // The rail runs through the first.
      lookTargets: [
        [3.9, 1.05, 0.6],
        [-9, 0, 2],
        [0, 3, 0],
      ],
      lookKeys: [
        [0.01, 0],
        [0.3, 1],
        [0.7, 2],
      ],
    },
  ],
  lookAt: [RIDE, { node: 'lookAt', target: FOE, offset: [0, 1, 0], halfLife: 0.2 }],
  setRotation: [
    RIDE,
    { node: 'setRotation', target: HERO, yaw: 25, roll: 0 },
    { node: 'setRotation', mode: 'add', roll: 4 },
  ],
  turnWith: [
    follow({ halfLife: 0.2 }),
    { node: 'turnWith', target: HERO, offset: [5, -15, 0], pitchShare: 0.5 },
    { node: 'boom' },
  ],
  'turnWith a velocity': [follow(), { node: 'turnWith', target: HERO, by: 'velocity', halfLife: 0.1 }, LOOK],
  recenter: [
    follow(),
    { node: 'recenter', target: HERO, pitch: -10, delay: 0.1, halfLife: 0.2 },
    LOOK,
    { node: 'boom' },
  ],
  limitRotation: [
    follow(),
    LOOK,
    { node: 'limitRotation', target: HERO, minYaw: -20, maxYaw: 35, maxPitch: -5, softEdge: 6 },
  ],
  worldUp: [
    { node: 'worldUp', target: HERO, up: [0.6, 0.5, -1], halfLife: 0.2 },
    follow({ offset: [0, 2, 0], halfLife: 0.2 }),
    LOOK,
    { node: 'boom' },
  ],
  pan: [fixed([0, 0, 0], [30, -50, 0]), { node: 'pan', point: [3, 1, -2], halfLife: 0.1, zoom: 2 }],
  compose: [RIDE, { node: 'compose', target: FOE, screen: [0.3, -0.2] }],
  'compose by moving': [
    RIDE,
    { node: 'compose', target: FOE, by: 'moving', distance: 9, deadZone: [0.1, 0.05], halfLife: [0.3, 0.2, 0] },
  ],
  frameGroup: [RIDE, { node: 'frameGroup', targets: GROUP, radius: 1, padding: 0.1 }],
  'frameGroup by zoom': [RIDE, { node: 'frameGroup', targets: GROUP, radius: 1, by: 'zoom' }],
  'a loose frameGroup': [
    RIDE,
    { node: 'orthographic', height: 4 },
    {
      node: 'frameGroup',
      target: HERO,
      targets: GROUP,
      radius: 1,
      tight: false,
      min: [-90, -90, -90],
      max: [90, 90, 90],
    },
  ],
  shot: [{ node: 'shot', target: HERO, screen: [-0.4, -0.3], other: FOE, otherScreen: [0.2, 0.1], halfLife: 0.2 }],
  'shot of one anchor': [RIDE, { node: 'shot', target: HERO, screen: [0.3, 0.2], size: 0.4, roll: 8 }],
  lockOn: [follow(), { node: 'lockOn', target: FOE }],
  dollyZoom: [RIDE, { node: 'dollyZoom', target: FOE }],
  lookAhead: [follow({ halfLife: 0.2 }), { node: 'lookAhead', target: HERO, minTime: 0.13 }, LOOK],
  lens: [RIDE, { node: 'lens', fov: 70, axis: 'horizontal' }],
  orthographic: [RIDE, { node: 'orthographic', height: 12 }],
  physicalLens: [RIDE, { node: 'physicalLens', focalLength: 35, aperture: 2.8, shift: [0.1, -0.2] }],
  focus: [RIDE, { node: 'focus', target: FOE, halfLife: 0.2 }],
  exposure: [RIDE, { node: 'exposure', stops: -1.5, halfLife: 0.2 }],
  channels: [
    RIDE,
    { node: 'distanceBetween', ...PAIR },
    { node: 'channels', grade: 0.4, gap: { from: 'pair.distance' } },
  ],
  pixelSnap: [RIDE, { node: 'pixelSnap', pixelsPerUnit: 16 }],
  mix: [
    {
      node: 'mix',
      children: [
        { weight: 3, nodes: [follow({ halfLife: 0.3 }), LOOK, { node: 'boom' }] },
        { weight: 0, nodes: [RIDE] },
        { weight: 2, nodes: [follow({ target: FOE, halfLife: 0.1 }), { ...LOOK, yaw: 50, halfLife: 0.15 }] },
      ],
    },
    { node: 'boom', offset: [1, 0, 4] },
  ],
  noise: [RIDE, { node: 'noise', seed: 7 }],
  impulse: [RIDE, { node: 'impulse' }],
  forceField: [RIDE, { node: 'forceField', target: FOE, radius: 25, direction: [1, 2, 0], tilt: 0 }],
  remap: [
    RIDE,
    { node: 'remap', id: 'arm', value: 0.25, vectorMax: [0, 4, 8] },
    { node: 'boom', offset: { from: 'arm.vector' } },
  ],
  speedOf: [
    RIDE,
    { node: 'speedOf', id: 'pace', target: HERO, halfLife: 0.2 },
    { node: 'boom', offset: { from: 'pace.speed' } },
  ],
  filter: filtered({ halfLife: 0.3 }),
  'filter on a spring': filtered({ by: 'spring', dampingRatio: 0.4 }),
  distanceBetween: [RIDE, { node: 'distanceBetween', ...PAIR }, { node: 'boom', offset: { from: 'pair.distance' } }],
  pointBetween: [RIDE, { node: 'pointBetween', ...PAIR }, { node: 'boom', pivot: { from: 'pair.point' } }],
  'lookAt a wired point': [
    RIDE,
    { node: 'pointBetween', ...PAIR, weight: 0.3 },
    { node: 'lookAt', point: { from: 'pair.point' }, halfLife: 0.2 },
  ],
};

/** A value for a required input, by its type. A `pivot` comes from the `follow` before the node. */
const SAMPLES = { target: FOE, targets: GROUP, number: 1, vec3: [1, 2, 3] };

// A node with no rig above gets a plain one, so that every test that goes through this list covers it from the start.
for (const [node, { inputs = {} }] of Object.entries<any>(builtInNodes)) {
  if (NODE_RIGS[node]) continue;
  const required = Object.entries<any>(inputs).filter(([name, pin]) => pin.required && name !== 'pivot');
  const given = Object.fromEntries(required.map(([name, pin]) => [name, SAMPLES[pin.type]]));
  NODE_RIGS[node] = [follow({ halfLife: 0.2 }), LOOK, { node: 'boom' }, { node, ...given }];
}

/** Moves both targets straight ahead in their own frames, and turns the player at a steady rate. */
export function wander({ hero, foe, cameras }, turnRate = 40) {
  return (_time, dt) => {
    hero.object.translateX(6 * dt).translateZ(-2 * dt);
    foe.object.translateX(-3 * dt).translateY(dt);
    cameras.look(turnRate * dt, (turnRate / 4) * dt);
  };
}
