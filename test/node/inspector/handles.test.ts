import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { framingsOf } from '../../../src/main/inspector/scene/handles/framing.js';
import { nodesOf } from '../../../src/main/inspector/scene/handles/inputs.js';
import { layoutOf } from '../../../src/main/inspector/scene/handles/layout.js';
import { addCamera, addRail, moveCamera } from '../../../src/main/inspector/scene/handles/placing.js';
import { WrittenRail } from '../../../src/main/inspector/scene/handles/written-rail.js';
import { restAfter } from '../../../src/main/inspector/scene/pace.js';
import * as tracks from '../../../src/worker/maths/paths/track.js';
import { createScene, expectPosition, expectRotation, quaternionOf, seeded } from '../../support/scene.js';

const FOCUS = { kind: 'camera', name: 'shot' } as const;
const AROUND: any = { tracks, origin: [0, 0, 0], digits: 2, aspect: 2, target: () => undefined };
const LINE = [
  [0, 0, 0],
  [0, 0, -10],
  [0, 0, -20],
];
const copy = (value) => JSON.parse(JSON.stringify(value));

/** Holds definitions, and applies each handle's edit to a copy of them, as the document does. */
function bench(definitions, focus: any = FOCUS, surroundings = {}) {
  const around = { ...AROUND, ...surroundings };
  const self = {
    definitions: definitions.cameras
      ? definitions
      : { cameras: { shot: Array.isArray(definitions) ? { nodes: definitions } : definitions } },
    layout: () => layoutOf(self.definitions, focus, around),
    labels: () => self.layout().handles.flatMap(({ marker, label }) => (marker === 'gap' ? [] : label)),
    handle: (label) => self.layout().handles.find((each) => each.label === label),
    node: (i = 0) => self.definitions.cameras.shot.nodes[i],
    rail: () => WrittenRail.of(nodesOf(self.definitions, focus)[0], around),
    edit(change, ...values) {
      const draft = copy(self.definitions);
      change(draft, ...values);
      self.definitions = copy(draft);
    },
    move: (label, to) => self.edit(self.handle(label).move, to),
  };
  return self;
}

describe('a fixed pose', () => {
  it('is moved and turned, with what has changed rounded and the rest left as written', () => {
    const { move, edit, handle, node } = bench([
      { node: 'fixedPose', position: { x: 1, y: 2.34567, z: 3 }, rotation: [0, -10.123, 0] },
    ]);
    move('Camera', [4.5678, 2.34567, -0.001]);
    edit(handle('Camera').turn, [190.04, -10.123, 0]);
    expect(node()).toEqual({ node: 'fixedPose', position: [4.57, 2.34567, 0], rotation: [-170, -10.123, 0] });
  });

  it('stands where the game sees it after the origin has shifted', () => {
    const { move, handle, node } = bench([{ node: 'fixedPose', position: [1000, 2, 3] }], FOCUS, {
      origin: [990, 0, 0],
    });
    expect(handle('Camera').position).toEqual([10, 2, 3]);
    move('Camera', [12, 2, 3]);
    expect(node().position).toEqual([1002, 2, 3]);
  });

  it('has a frustum with its lens, aimed at its look-at point', () => {
    const { layout } = bench([
      { node: 'fixedPose', position: [0, 5, 0] },
      { node: 'lookAt', point: [-5, 0, 0] },
      { node: 'lens', fov: 30 },
    ]);
    const [{ pose }]: any = layout().shapes;
    expect(pose).toMatchObject({ position: [0, 5, 0], fov: 30, aspect: 2 });
    expect(quaternionOf([90, -45]).angleTo(quaternionOf([0]).fromArray(pose.quaternion))).toBeCloseTo(0, 6);
  });
});

describe('where a value lives', () => {
  const fed = (position, params = {}) => ({ params, nodes: [{ node: 'fixedPose', position }] });

  it.each([[{ from: 'a.point' }], [{ variable: 'v' }], [{ param: 'at', from: 'a.point' }], [{ param: 'unset' }]])(
    '%j has no handle',
    (position) => {
      expect(
        bench(fed(position, { at: { type: 'point', default: [1, 2, 3] }, unset: { type: 'point' } })).labels(),
      ).toEqual([]);
    },
  );

  it.each(['at', '__proto__'])('the parameter %s has its default edited', (name) => {
    const shot = bench(fed({ param: name, default: [9, 9, 9] }, { [name]: { type: 'point', default: [1, 2, 3] } }));
    shot.move('Camera', [4, 2, 3]);
    expect(shot.definitions.cameras.shot).toEqual(
      fed({ param: name, default: [9, 9, 9] }, { [name]: { type: 'point', default: [4, 2, 3] } }),
    );
  });

  it("an input's own default is edited if its parameter has none", () => {
    const { move, node } = bench(fed({ param: 'at', default: [9, 9, 9] }, { at: { type: 'point' } }));
    move('Camera', [1, 9, 9]);
    expect(node().position).toEqual({ param: 'at', default: [1, 9, 9] });
  });

  it("a shot's own value of a parameter is edited, and a keyed one is not", () => {
    const shot = fed({ param: 'at' }, { at: { type: 'point', default: [1, 2, 3] } });
    const shots = [{}, { params: { at: [7, 7, 7] } }, { keys: { at: [[0, [0, 0, 0]]] } }].map((each) => ({
      camera: 'shot',
      duration: 1,
      ...each,
    }));
    const [plain, given, keyed, none] = [0, 1, 2, undefined].map((index) =>
      bench({ cameras: { shot }, sequences: { intro: { shots } } }, { kind: 'sequence', name: 'intro', shot: index }),
    );
    expect(plain.handle('Camera').position).toEqual([1, 2, 3]);
    given.move('Camera', [8, 7, 7]);
    expect(given.definitions.sequences.intro.shots[1].params).toEqual({ at: [8, 7, 7] });
    expect(given.definitions.cameras.shot).toEqual(shot);
    expect([keyed.labels(), none.labels()]).toEqual([[], []]);
  });

  it('finds the nodes of children and of `onStart`, and leaves out muted ones', () => {
    const pose = (x) => ({ node: 'fixedPose', position: [x, 0, 0] });
    const children = [{ nodes: [pose(2)] }, { mute: true, nodes: [pose(8)] }];
    const { labels, move, node } = bench({
      onStart: [pose(1)],
      nodes: [
        { node: 'mix', children },
        { ...pose(9), mute: true },
      ],
    });
    expect(labels()).toEqual(['Camera', 'Camera (2)']);
    move('Camera (2)', [5, 0, 0]);
    expect(node().children[0].nodes).toEqual([pose(5)]);
  });

  it('refuses to write into another node that has taken its place', () => {
    const { handle } = bench([{ node: 'fixedPose', position: [0, 0, 0] }]);
    expect(() => handle('Camera').move({ cameras: { shot: { nodes: [{ node: 'boom' }] } } }, [1, 0, 0])).toThrow(
      'has moved or gone',
    );
  });
});

describe('volumes', () => {
  it('a box keeps its size when it is moved, and cannot be turned inside out', () => {
    const { move, node } = bench([{ node: 'confine', min: [-1, 0, -2.005], max: [1.1, 4, 2] }]);
    move('Box', [0.25, 2, -0.0025]);
    expect(node()).toMatchObject({ min: [-0.8, 0, -2.005], max: [1.3, 4, 2] });
    move('Box +y', [0, -7, 0]);
    move('Box −x', [50, 0, 0]);
    expect(node()).toMatchObject({ min: [1.3, 0, -2.005], max: [1.3, 0, 2] });
  });

  it('an open box has a corner, a sphere a radius of 0 or more, and an outline three corners at least', () => {
    const path = [
      [0, 0, 0],
      [4, 0, 0],
      [0, 0, 4],
    ];
    const { move, edit, handle, labels, node } = bench([{ node: 'confine', min: [0, 1, 0], radius: 3, path }]);
    expect(labels()).toEqual(['Lowest corner', 'Sphere', 'Radius', 'Corner 1', 'Corner 2', 'Corner 3']);
    move('Sphere', [2, 0, 0]);
    move('Radius', [-9, 0, 0]);
    expect(handle('Corner 1').remove).toBeUndefined();
    edit(handle('Corner 3').insert);
    expect(node()).toMatchObject({ center: [2, 0, 0], radius: 0, path: [...path, [0, 0, 2]] });
  });

  it("a force field that rides a target is edited in that target's axes", () => {
    const train = { position: [100, 0, 0], quaternion: quaternionOf([90]).toArray() };
    const field = { node: 'forceField', target: { param: 'train' }, offset: [0, 0, -4], size: [2, 2, 6] };
    const { move, handle, node } = bench({ params: { train: { type: 'target' } }, nodes: [field] }, FOCUS, {
      target: () => train,
    });
    // A quarter turn to the left takes -z to -x.
    expect(new Vector3(...handle('Box −z').position).distanceTo(new Vector3(93, 0, 0))).toBeCloseTo(0, 9);
    move('Box −z', [91, 0, 0]);
    expect(node()).toMatchObject({ offset: [0, 0, -5], size: [2, 2, 8] });
  });

  it('a force field that stands still is moved by its centre', () => {
    const { move, handle, node } = bench([{ node: 'forceField', offset: [0, 1, 0] }]);
    expect(handle('Radius').position).toEqual([5, 1, 0]);
    move('Sphere', [3, 1, 0]);
    expect(node()).toEqual({ node: 'forceField', offset: [0, 1, 0], center: [3, 0, 0] });
  });

  it("a selection's volumes can all be moved, and the selected rule's resized", () => {
    const volumes = [{ min: [0, 0, 0], max: [2, 2, 2] }, undefined, { center: [9, 0, 0], radius: 1 }];
    const selections = { rooms: { rules: volumes.map((volume) => ({ camera: 'a', volume })) } };
    const rooms = bench({ cameras: {}, selections }, { kind: 'selection', name: 'rooms', rule: 2 });
    expect(rooms.labels()).toEqual(['Box of rule 1, a', 'Sphere of rule 3, a', 'Radius of rule 3, a']);
    rooms.move('Box of rule 1, a', [1, 1, 5]);
    rooms.move('Radius of rule 3, a', [13, 0, 0]);
    expect(rooms.definitions.selections.rooms.rules.map(({ volume }) => volume)).toEqual([
      { min: [0, 0, 4], max: [2, 2, 6] },
      undefined,
      { center: [9, 0, 0], radius: 4 },
    ]);
  });
});

describe('a rail', () => {
  const POINTS = [
    [0, 0, 0],
    [3, 1, -4],
    [8, 2, -5],
    [12, 0, -1],
    [15, 1, 4],
    [11, 3, 9],
    [5, 1, 8],
  ];
  const KINDS = {
    catmullRom: {},
    'closed linear': { kind: 'linear', closed: true },
    bezier: { kind: 'bezier' },
    'closed bezier': { kind: 'bezier', closed: true, points: POINTS.slice(1) },
    hermite: { kind: 'hermite', tangents: POINTS },
    bSpline: { kind: 'bSpline', degree: 4 },
    nurbs: { kind: 'nurbs', degree: 2, weights: [1, 3, 1, 1, 2, 1, 1], knots: [0, 0, 0, 1, 1.5, 1.5, 4, 5, 5, 5] },
  };

  it.each(Object.entries(KINDS))('of the kind %s is one that the engine takes, after any edits', async (_, shape) => {
    const random = seeded(5);
    const look = {
      lookTargets: [
        [0, 0, 9],
        [9, 9, 0],
      ],
      lookKeys: [
        [0.2, 0],
        [0.9, 1],
      ],
    };
    const { layout, edit, rail, node } = bench([{ node: 'rail', path: { points: POINTS, ...shape }, ...look }]);
    const anywhere = () => [0, 0, 0].map(() => 30 * random()) as any;
    const cameras = {};
    for (let i = 0; i < 60; i++) {
      const { handles } = layout();
      const { move, insert, remove } = handles[Math.floor(random() * handles.length)];
      const adds = [
        (draft) => rail().addPoint(draft, anywhere()),
        (draft) => rail().addTarget(draft, anywhere(), anywhere()),
      ];
      const edits = [move, insert, remove, remove, remove, adds[i % 2]].filter(Boolean);
      edit(edits[Math.floor(random() * edits.length)], anywhere());
      cameras[`step${i}`] = { nodes: [node()] };
    }
    const scene = await createScene({ cameras });
    for (const name of Object.keys(cameras)) {
      scene.cameras.activate(name);
      scene.step(3);
    }
    expect(scene.eventsOf('error')).toEqual([]);
  });

  it('gets a point in the middle of a span, or straight on past its end, and loses any but its last two', () => {
    const { edit, handle, node } = bench([{ node: 'rail', path: LINE }]);
    edit(handle('Rail point 3').insert);
    edit(handle('Rail point 1').insert);
    expect(node().path.map(([, , z]) => z)).toEqual([0, -5, -10, -20, -30]);
    for (let i = 0; i < 3; i++) edit(handle('Rail point 2').remove);
    expect(node().path).toEqual([
      [0, 0, 0],
      [0, 0, -30],
    ]);
    expect(handle('Rail point 1').remove).toBeUndefined();
  });

  it("splits a Bézier span at its middle, and moves an anchor's control points with it", () => {
    const points = [
      [0, 0, 0],
      [0, 8, 0],
      [8, 8, 0],
      [8, 0, 0],
    ];
    const { edit, move, handle, node } = bench([{ node: 'rail', path: { kind: 'bezier', points } }]);
    edit(handle('Rail point 1').insert);
    // The middle of a cubic is (a + 3b + 3c + d) / 8.
    expect(handle('Rail point 4').position).toEqual([4, 6, 0]);
    move('Rail point 4', [4, 6, 1]);
    expect(node().path.points).toEqual([
      [0, 0, 0],
      [0, 4, 0],
      [2, 6, 1],
      [4, 6, 1],
      [6, 6, 1],
      [8, 4, 0],
      [8, 0, 0],
    ]);
  });

  it('keeps each look key at its place as it grows', () => {
    const { edit, rail, node } = bench([
      {
        node: 'rail',
        path: LINE,
        lookTargets: [
          [5, 0, 0],
          [-5, 0, 0],
        ],
        lookKeys: [
          [0.5, 0],
          [1, 1],
        ],
      },
    ]);
    edit((draft) => rail().addPoint(draft, [0, 0, -40]));
    expect(node().lookKeys).toEqual([
      [0.25, 0],
      [0.5, 1],
    ]);
  });

  it('gets, moves and loses look targets, down to one and to none', () => {
    const { edit, move, handle, labels, rail, node } = bench([{ node: 'rail', path: LINE }]);
    edit((draft) => rail().addTarget(draft, [5, 0, -15], [1, 0, -15]));
    expect(labels().slice(3)).toEqual(['Look target 1', 'Look key 1']);
    move('Look target 1', [6, 0, -15]);
    expect(node()).toMatchObject({
      lookTargets: [
        [6, 0, -15],
        [6, 0, -15],
      ],
      lookKeys: [[0.75, 0]],
    });
    edit((draft) => rail().addTarget(draft, [-5, 0, -5], [0, 3, -5]));
    expect(node()).toMatchObject({
      lookTargets: [
        [6, 0, -15],
        [-5, 0, -5],
      ],
      lookKeys: [
        [0.25, 1],
        [0.75, 0],
      ],
    });
    const [x, y, z] = handle('Look key 1').position;
    move('Look key 1', [x, y, z - 2]);
    expect(node().lookKeys[0]).toEqual([0.35, 1]);
    move('Look key 1', [x, y, -99]);
    expect(node().lookKeys).toEqual([
      [0.749, 1],
      [0.75, 0],
    ]);
    edit(handle('Look target 1').remove);
    expect(node()).toMatchObject({
      lookTargets: [
        [-5, 0, -5],
        [-5, 0, -5],
      ],
      lookKeys: [[0.749, 0]],
    });
    edit(handle('Look target 1').remove);
    expect(node()).toEqual({ node: 'rail', path: LINE });
  });

  it('is edited in the frame of what carries it, whatever the origin', () => {
    const ship = { position: [10, 0, 0], quaternion: quaternionOf([180]).toArray() };
    const nodes = [{ node: 'rail', path: LINE, relativeTo: { param: 'ship' } }];
    const { move, node } = bench({ params: { ship: { type: 'target' } }, nodes }, FOCUS, {
      origin: [500, 0, 0],
      target: () => ship,
    });
    move('Rail point 2', [7, 1, 10]);
    expect(node().path[1]).toEqual([3, 1, -10]);
  });
});

describe('placing by the view', () => {
  const view: any = { position: [1, 2, 3], rotation: [400, -20, 0], fov: 44 };
  const around = { ...AROUND, origin: [100, 0, 0] };

  it('makes a camera and a rail that show that view, under names that are free', async () => {
    const draft: any = { cameras: { camera1: { nodes: [] } } };
    expect([addCamera(draft, view, around), addRail(draft, view, around)]).toEqual(['camera2', 'rail1']);
    const { cameras, step, eventsOf } = await createScene(draft);
    cameras.shiftOrigin([100, 0, 0]);
    cameras.activate('camera2');
    expectRotation(step(), [40, -20]);
    for (const name of ['camera2', 'rail1']) {
      cameras.activate(name);
      expectPosition(step(), [1, 2, 3]);
      expect(step().fov).toBe(44);
    }
    expect(eventsOf('error')).toEqual([]);
  });

  it("lays a new rail's second point in place of its spare", () => {
    const { edit, rail, labels, node } = bench([
      {
        node: 'rail',
        path: [
          [1, 2, 3],
          [1, 2, 3],
        ],
      },
    ]);
    expect(labels()).toEqual(['Rail point 1']);
    edit((draft) => rail().addPoint(draft, [5, 2, 3]));
    expect(node().path).toEqual([
      [1, 2, 3],
      [5, 2, 3],
    ]);
  });

  it('keys a look target on the point that was laid from the same place', () => {
    const { edit, rail, node } = bench([
      {
        node: 'rail',
        path: [
          [0, 0, 0],
          [0, 0, 0],
        ],
      },
    ]);
    edit((draft) => rail().addPoint(draft, [0.996, 0, 0]));
    edit((draft) => rail().addTarget(draft, [0, 0, -9], [0.996, 0, 0]));
    expect(node().lookKeys).toEqual([[1, 0]]);
  });

  it('moves a camera, and leaves a rotation that is wired', () => {
    const { definitions, edit, node } = bench([{ node: 'fixedPose', rotation: { variable: 'turn' } }]);
    edit(moveCamera, nodesOf(definitions, FOCUS)[0], view, around);
    expect(node()).toEqual({ node: 'fixedPose', position: [101, 2, 3], rotation: { variable: 'turn' } });
  });
});

it('keeps the screen position on the screen, and the dead zone inside the soft one', () => {
  const shot = bench([
    { node: 'compose', deadZone: [0.1, 0.2], softZone: [0.5, 0.6] },
    { node: 'shot', other: { param: 'foe' }, screen: { from: 'a.b' } },
  ]);
  const framings = () => framingsOf(nodesOf(shot.definitions, FOCUS));
  expect(framings().map(({ label }) => label)).toEqual(['Screen position', 'Second screen position']);
  shot.edit(framings()[0].set.center, [0.333, -4]);
  shot.edit(framings()[0].set.dead, [0.9, -1]);
  shot.edit(framings()[0].set.soft, [0.1, 0.25]);
  expect(shot.node()).toEqual({ node: 'compose', screen: [0.33, -1], deadZone: [0.5, 0], softZone: [0.5, 0.25] });
});

it('leaves a slow GPU to the game for three quarters of the time, and a fast one to 30 ms between pictures', () => {
  expect([restAfter(100, 'game'), restAfter(2, 'game')]).toEqual([300, 28]);
});
