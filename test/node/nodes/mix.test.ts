import { builtInNodes, builtInTransitions, defineNode, pin } from 'dollygrip/worker';
import { describe, expect, it } from 'vitest';
import { createRig, expectSamePose, fixed, FOE, follow, HERO, startRig, trail } from '../../support/rig.js';
import { createScene, expectPosition, expectRotation } from '../../support/scene.js';

const mix = (...children) => ({ node: 'mix', children: children.map(([weight, ...nodes]) => ({ weight, nodes })) });
const LOOK = { node: 'lookInput' };
const WEIGHT = { param: 'weight' };
const weighted = (nodes, weight = 1) => ({ params: { weight: { type: 'number', default: weight } }, nodes });
const nested = (depth, node) => (depth === 0 ? node : mix([1, nested(depth - 1, node)]));

describe('weights', () => {
  it.each([1, 1e-320, 1e299])('are shares of their sum, at a scale of %d', async (scale) => {
    const { first } = await startRig([
      mix(
        [scale, fixed([8, 0, 0], [40, -16, 0]), { node: 'lens', fov: 90 }],
        [3 * scale, fixed([0, 8, 0], [0, 8, 0]), { node: 'exposure', stops: 8 }],
        [4 * scale, fixed([0, 0, 8], [-30, 0, 0])],
      ),
    ]);
    expectPosition(first, [1, 3, 4]);
    expectRotation(first, [5 - 15, -2 + 3, 0]);
    expect(first.fov).toBeCloseTo(50 + 40 / 8, 9);
    expect(first.exposure).toBeCloseTo(3, 9);
  });

  it.each([0, -5])('leave out a child at %d, with all that it sets', async (weight) => {
    const flat = [fixed([9, 9, 9]), { node: 'orthographic' }, { node: 'focus', distance: 3 }];
    const { first } = await startRig([mix([weight, ...flat], [0.2, fixed([1, 2, 3])])]);
    expectPosition(first, [1, 2, 3]);
    expect(first).toMatchObject({ projection: 'perspective', focusDistance: 0 });
  });

  it.each([mix(), mix([0, fixed([9, 9, 9])], [-1, fixed([5, 5, 5])])])(
    'leave the pose if none counts',
    async (node) => {
      const { first } = await startRig([fixed([1, 2, 3], [10, 20, 0]), node]);
      expectPosition(first, [1, 2, 3]);
      expectRotation(first, [10, 20, 0]);
    },
  );

  it('follow a parameter, and find a child that has kept up meanwhile', async () => {
    const rig = await startRig(weighted([mix([1, fixed([0, 0, 0])], [WEIGHT, follow({ halfLife: 0.5 })])], 0));
    expectPosition(rig.play(1, (time) => (rig.hero.object.position.x = 6 * time)).at(-1), [0, 0, 0]);
    rig.handle.set('weight', 3);
    expectPosition(rig.step(0), [0.75 * (6 - trail(6, 0.5, 1)), 0, 0]);
  });

  it('keep to one way round as the children turn past opposite headings', async () => {
    const rig = await startRig([mix([1, fixed([0, 0, 0])], [1, LOOK])]);
    rig.play(1, () => rig.cameras.look(5, 0)).forEach((pose, i) => expectRotation(pose, [2.5 * (i + 1)]));
  });
});

describe('children', () => {
  it('each start from the pose so far', async () => {
    const back = (z) => ({ node: 'boom', offset: [0, 0, z] });
    expectPosition(
      (await startRig([fixed([1, 0, 0], [90, 0, 0]), mix([1, back(2)], [1, back(6)]), back(1)])).first,
      [6, 0, 0],
    );
  });

  it('take wires from before, and give them to what comes after', async () => {
    const { first, handle, step } = await startRig([
      { node: 'distanceBetween', id: 'gap', a: HERO, b: FOE },
      mix(
        [{ from: 'gap.distance' }, follow({ id: 'far', target: FOE })],
        [30, follow({ offset: { from: 'gap.distance' } })],
      ),
    ]);
    expectPosition(first, [7.5, 7.5, 7.5 - 2.5]);
    const watched = handle.watch('far.pivot');
    step();
    expect(watched.value).toMatchObject({ x: 0, y: 0, z: -10 });
  });

  it("hinge on the pivot before the mix, not a sibling's, and pass on the mixed one", async () => {
    const boom = { node: 'boom', offset: [0, 4, 0] };
    const nodes = [follow(), mix([1, follow({ target: FOE }), boom], [1, boom])];
    expectPosition((await startRig(nodes)).first, [0, 4, -5]);
    expectPosition((await startRig([...nodes, { node: 'boom', offset: [1, 0, 0] }])).first, [1, 0, -5]);
  });

  it('see a parameter that gets its first value later', async () => {
    const nodes = [mix([1, mix([WEIGHT, { node: 'lens', fov: WEIGHT }], [10])])];
    const { handle, step } = await startRig({ params: { weight: { type: 'number' } }, nodes });
    handle.set('weight', 30);
    expect(step().fov).toBeCloseTo(0.75 * 30 + 0.25 * 50, 9);
  });

  it('run in onStart', async () => {
    const { first } = await startRig({
      variables: { start: { type: 'point' } },
      onStart: [
        { ...mix([1, follow()], [1, follow({ target: FOE })]), id: 'both' },
        { set: 'start', from: 'both.pivot' },
      ],
      nodes: [{ node: 'fixedPose', position: { variable: 'start' } }],
    });
    expectPosition(first, [0, 0, -5]);
  });
});

describe("the player's input", () => {
  it.each([
    ['in each child', [mix([1, LOOK], [2, LOOK], [0, LOOK])]],
    ['in nested children', [mix([1, mix([1, LOOK], [1, LOOK])], [2, LOOK])]],
    ['before the mix and in it', [LOOK, mix([1, LOOK], [2])]],
    ['in the mix and after it', [mix([1, LOOK], [2]), LOOK]],
    ['in an idle child and after it', [mix([0, LOOK], [2]), LOOK]],
  ])('counts once with lookInput %s', async (_, nodes) => {
    const rig = await startRig(nodes);
    rig.play(0.5, () => rig.cameras.look(2, -1)).forEach((pose, i) => expectRotation(pose, [2 * (i + 1), -(i + 1)]));
  });

  it("meets each child's own start and limits", async () => {
    const rig = await startRig([mix([1, { ...LOOK, yaw: 80 }], [3, { ...LOOK, yaw: 0, maxPitch: 20 }])]);
    rig.cameras.look(10, 60);
    for (const pose of rig.play(0.2)) expectRotation(pose, [20 + 10, 15 + 15]);
  });
});

it('gives the pose of one child from a crowd of children that are alike', async () => {
  const chase = [follow({ halfLife: 0.2 }), { ...LOOK, halfLife: 0.2 }, { node: 'boom', offset: [1, 0, 4] }];
  const ends = [];
  for (const nodes of [chase, [mix(...Array.from({ length: 40 }, () => [1, ...chase]))]]) {
    const { cameras, hero, play } = await startRig(nodes);
    const move = (time, dt) => {
      hero.object.translateZ(-30 * dt).translateX(10 * Math.cos(3 * time) * dt);
      cameras.look(60 * Math.sin(4 * time) * dt, 20 * Math.cos(3 * time) * dt);
    };
    ends.push(play(2, move).at(-1));
  }
  expectSamePose(ends[1], ends[0]);
});

describe('a definition', () => {
  const many = (count) => Array.from({ length: count }, () => ({ node: 'lens' }));

  it('may nest 16 deep, and hold 256 nodes', async () => {
    expectPosition((await startRig([nested(16, fixed([1, 2, 3]))])).first, [1, 2, 3]);
    expect((await startRig([mix([1, ...many(200)], [1, ...many(55)])])).first.ready).toBe(true);
  });

  it.each([
    [nested(17, LOOK), 'limit of 16 levels of nesting'],
    [mix([1, ...many(200)], [1, ...many(56)]), 'children[1].nodes[55]: past the limit of 256 nodes'],
    [mix(...many(256).map(() => [1])), 'limit of 256 nodes'],
    [{ node: 'mix' }, 'nodes[0].children: "mix" needs a list of children'],
    [{ node: 'mix', childern: [] }, 'did you mean "children"'],
    [{ node: 'mix', children: { param: 'hero' } }, 'nodes[0].children: expected'],
    [{ node: 'mix', children: [{ wieght: 1, nodes: [] }] }, 'did you mean "weight"'],
    [{ node: 'mix', children: [{ weight: 1 }] }, 'children[0].nodes: a child needs a list of nodes'],
    [mix([HERO]), 'children[0].weight: the parameter "hero" is a target'],
    [mix([1, { node: 'boom', ofset: 1 }]), 'nodes[0].children[0].nodes[0].ofset'],
    [mix([1, follow({ id: 'a' })], [1, follow({ id: 'a' })]), 'already has the id "a"'],
  ])('is refused with the place of its mistake (%#)', async (node, message) => {
    await expect(createRig({ camera: [node] })).rejects.toThrow(message);
  });
});

describe("with a game's own nodes", () => {
  const start = (nodes, camera) =>
    createScene({
      cameras: { camera: weighted(camera) },
      inline: async () => ({ nodes: { ...builtInNodes, ...nodes }, transitions: builtInTransitions }),
    });

  it('blames the child that fails, and takes up again with the headings it had', async () => {
    const fuse = defineNode({
      inputs: { level: pin.number() },
      tick({ level }) {
        if (level > 1) throw new Error('blown');
      },
    });
    const turned = (yaw) => ({ ...LOOK, yaw });
    const nodes = [mix([1, turned(20)], [1, turned(60), { node: 'fuse', level: WEIGHT }])];
    const { cameras, step, eventsOf } = await start({ fuse }, nodes);
    const handle = cameras.activate('camera');
    for (const level of [1, 2, 2, 2, 1]) {
      handle.set('weight', level);
      expectRotation(step(), [40]);
    }
    expect(eventsOf('error')).toMatchObject([
      { node: 'fuse', message: expect.stringContaining('children[1].nodes[1]') },
    ]);
  });

  it('lets one have children, with inputs and state for each', async () => {
    const creep = defineNode({
      parts: { kind: 'children', inputs: { by: pin.vec3() }, state: { sum: pin.vec3() } },
      tick({ parts }, pose, frame) {
        for (const part of parts) pose.copy(part.evaluate(pose, frame)).position.add(part.state.sum.add(part.by));
      },
    });
    const children = [
      { by: [1, 0, 0], nodes: [fixed([0, 0, 10])] },
      { by: WEIGHT, nodes: [] },
    ];
    const { cameras, step } = await start({ creep }, [{ node: 'creep', children }]);
    cameras.activate('camera');
    step();
    expectPosition(step(), [4, 2, 12]);
  });

  it.each([
    [{ kind: 'kids' }, 'nodes.odd.parts.kind'],
    [{ kind: 'channels' }, 'a channel has exactly one input'],
    [{ kind: 'children', inputs: { nodes: pin.number() } }, 'parts.inputs.nodes: this name is reserved'],
  ])('refuses parts declared as %j', async (parts, message) => {
    await expect(start({ odd: { parts, tick() {} } }, [])).rejects.toThrow(message);
  });
});
