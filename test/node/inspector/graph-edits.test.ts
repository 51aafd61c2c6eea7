import * as presets from 'dollygrip/presets';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CameraDocument } from '../../../src/main/inspector/document/camera-document.js';
import * as cameraEdits from '../../../src/main/inspector/document/camera-edits.js';
import * as graphEdits from '../../../src/main/inspector/document/graph-edits.js';
import { Outline } from '../../../src/main/inspector/document/outline.js';
import * as stepEdits from '../../../src/main/inspector/document/step-edits.js';
import { openModel } from '../../../src/main/inspector/model/index.js';
import { builtInNodes } from '../../../src/worker/index.js';
import { createScene, expectPosition, metresBetween, seeded } from '../../support/scene.js';

const { addCamera, copyCamera, deleteCamera, removeDeclared, renameCamera, renameDeclared } = cameraEdits;
const { disconnect, toParameter, toVariable, whyNoWire, wire } = graphEdits;
const { addChild, addNode, moveStep, removeStep, setMuted } = stepEdits;

const IT = { kind: 'camera', name: 'it' } as const;
const params = { hero: { type: 'target' } };
const follow = { node: 'follow', target: { param: 'hero' }, halfLife: 0 };
const boom = { node: 'boom', offset: [0, 0, 4] };
const speed = { node: 'speedOf', target: { param: 'hero' } };

/** A service in which the camera `it` runs, with its document. */
async function editing(it, options: any = {}) {
  const scene = await createScene({ ...options, cameras: { it: { params, ...it }, ...options.cameras } });
  const model = openModel(scene.cameras);
  onTestFinished(() => model.close());
  const hero = scene.spawn();
  const handle = scene.cameras.activate('it', { params: { [it.params?.target ? 'target' : 'hero']: hero.target } });
  scene.step();
  await model.refresh();
  const document = new CameraDocument(model);
  const { catalog } = model;
  /** Applies an edit that takes a draft, the camera, some arguments and the catalog. */
  const edit = (change, ...given) => document.edit('edit', (draft) => change(draft, IT, ...given, catalog));
  const now = (): any => document.value.cameras.it;
  const types = () => now().nodes.map((step) => step.node ?? 'set');
  return { ...scene, hero: hero.object, handle, model, document, catalog, edit, now, types };
}

describe('adding', () => {
  test.each(Object.keys(builtInNodes))(
    '%s compiles in an empty camera, and starts where a running one is',
    async (type) => {
      const { document, catalog, hero, step, eventsOf, cameras } = await editing(
        { nodes: [follow, boom] },
        { cameras: { empty: { nodes: [] } } },
      );
      hero.position.set(1000, 0, 1000);
      const { position } = step();
      step(5);
      const view = { position: [position.x, position.y, position.z], quaternion: [0, 0, 0, 1], fov: 50 } as any;
      await document.edit('add', (draft) => {
        addNode(draft, IT, type, catalog, { view });
        addNode(draft, { kind: 'camera', name: 'empty' }, type, catalog, { view });
      });
      expect(cameras.definitions.cameras.empty.nodes).toMatchObject([{ node: type }]);
      // A node whose state began at zero would pull the camera towards the origin, 1,400 m away.
      for (let i = 0; i < 10; i++) expect(metresBetween(step().position, position)).toBeLessThan(60);
      expect(eventsOf('error')).toEqual([]);
    },
  );

  test('nodes land in the order in which they work, whatever order they are added in', async () => {
    const { edit, types, now } = await editing({ nodes: [] });
    for (const type of ['noise', 'boom', 'collisionPush', 'follow', 'lens', 'lookInput']) await edit(addNode, type);
    expect(types()).toEqual(['lens', 'follow', 'lookInput', 'boom', 'collisionPush', 'noise']);
    expect(now().nodes[1].target).toEqual({ param: 'hero' });
  });

  test('a second required target gets a parameter of its own', async () => {
    const { edit, now } = await editing({ nodes: [] });
    await edit(addNode, 'distanceBetween');
    expect(now().nodes).toEqual([{ node: 'distanceBetween', a: { param: 'hero' }, b: { param: 'other' } }]);
    expect(now().params.other).toEqual({ type: 'target' });
  });

  test('children and onStart take nodes too', async () => {
    const { edit, document, catalog, now } = await editing({ nodes: [] });
    await edit(addNode, 'mix');
    await edit(addChild, 'nodes[0]');
    for (const list of ['nodes[0].children[2].nodes', 'onStart'])
      await document.edit('add', (draft) => addNode(draft, IT, 'speedOf', catalog, { list }));
    await edit(removeStep, 'nodes[0].children[0]');
    await edit(setMuted, 'nodes[0].children[1].nodes[0]', true);
    expect(now().nodes[0].children).toEqual([{ nodes: [] }, { nodes: [{ ...speed, mute: true }] }]);
    expect(now().onStart).toEqual([{ ...speed, id: 'speedOf' }]);
  });
});

describe('wires', () => {
  test('give an id, keep the old value, and leave it when cut or when their node goes', async () => {
    const { edit, now, document, step } = await editing({ nodes: [speed, follow, boom] });
    await edit(wire, 'nodes[0].out.velocity', 'nodes[2].offset');
    expect(now().nodes[2].offset).toEqual({ from: 'speedOf.velocity', default: [0, 0, 4] });
    expectPosition(step(), [0, 0, 0]);
    await edit(disconnect, 'nodes[2].offset');
    expect(now().nodes[2]).toEqual(boom);
    await document.undo();
    await edit(toVariable, 'nodes[0].out.speed');
    expect(now().nodes[1]).toEqual({ set: 'speed', from: 'speedOf.speed' });
    await edit(removeStep, 'nodes[0]');
    expect(now().nodes).toEqual([follow, boom]);
  });

  test('are refused for the wrong type, or backwards, with the reason', async () => {
    const { edit, types } = await editing({ nodes: [{ node: 'lens' }, speed, follow, { node: 'lookAhead' }, boom] });
    await expect(edit(wire, 'nodes[2].out.pivot', 'nodes[3].time')).rejects.toThrow(/is a point.*takes a number/);
    await expect(edit(wire, 'nodes[1].out.speed', 'nodes[0].fov')).rejects.toThrow(/wires run forwards/);
    await edit(wire, 'nodes[1].out.speed', 'nodes[3].time');
    await expect(edit(moveStep, 'nodes[1]', 'nodes', 4)).rejects.toThrow(/would run backwards/);
    for (const change of [
      [moveStep, 'nodes[2]', 'nodes', 5],
      [removeStep, 'nodes[2]'],
      [setMuted, 'nodes[2]', true],
    ] as const)
      await expect(edit(...(change as [unknown]))).rejects.toThrow(/lookAhead needs a pivot/);
    await edit(moveStep, 'nodes[0]', 'nodes', 5);
    expect(types()).toEqual(['speedOf', 'follow', 'lookAhead', 'boom', 'lens']);
  });

  test.each(Object.entries(presets))(
    'of %s are read from the definition as the compiler makes them',
    async (_, preset) => {
      const { model, document, catalog } = await editing({ nodes: [] }, { cameras: { made: preset() } });
      const { wires } = new Outline(document.value, { kind: 'camera', name: 'made' }, catalog);
      expect(new Set(wires)).toEqual(new Set(model.graph('made').wires));
    },
  );

  test('a muted node stays in the compiled graph, in its place and with its inputs', async () => {
    const { edit, model } = await editing({ nodes: [follow, boom, { node: 'lens' }] });
    await edit(setMuted, 'nodes[1]', true);
    await model.refresh();
    const { nodes } = model.graph('it');
    expect(nodes.map(({ type, muted }) => [type, muted])).toEqual([
      ['follow', false],
      ['boom', true],
      ['lens', false],
    ]);
    expect(nodes[1].inputs.find(({ name }) => name === 'offset').value).toEqual([0, 0, 4]);
  });
});

describe('parameters', () => {
  test('an input keeps its value on the way there and back', async () => {
    const { edit, now, step, handle, document, catalog } = await editing({ nodes: [follow, boom] });
    const first = now();
    await edit(toParameter, 'nodes[1].offset');
    expectPosition(step(), [0, 0, 4]);
    handle.set('offset', [0, 0, 7]);
    expectPosition(step(), [0, 0, 7]);
    await document.edit('back', (draft) => disconnect(draft, IT, 'nodes[1].offset', catalog, document.saved));
    expect(now()).toEqual(first);
  });

  test("one that is left out takes its default at the camera's scale, and one that the game knows stays", async () => {
    const { edit, now, step } = await editing({ scale: 100, nodes: [follow, { node: 'boom' }] });
    const { position } = step();
    await edit(toParameter, 'nodes[1].offset');
    expect(step().position).toEqual(position);
    await edit(disconnect, 'nodes[1].offset');
    await edit(toParameter, 'nodes[1].offset');
    expect(Object.keys(now().params)).toEqual(['hero', 'offset']);
  });

  test('renaming and removing reach the parts of a vector, and the shots that key it', async () => {
    const it = {
      params: { ...params, far: { type: 'number', default: 6 } },
      nodes: [follow, { node: 'boom', offset: [0, 0, { param: 'far' }] }],
    };
    const shots = [{ camera: 'it', duration: 1, keys: { far: [[0, 1]] } }];
    const options = {
      contexts: ['game', 'film'],
      sequences: { intro: { context: 'film', params: { far: 2 }, shots } },
    };
    const { edit, now, document, step } = await editing(it, options);
    await edit(renameDeclared, 'params.far', 'constructor');
    expect(now().nodes[1].offset).toEqual([0, 0, { param: 'constructor' }]);
    const [shot] = document.value.sequences.intro.shots as any;
    expect(JSON.stringify([shot.keys, shot.params])).toBe('[{"constructor":[[0,1]]},{"constructor":2}]');
    await edit(removeDeclared, 'params.constructor');
    expectPosition(step(), [0, 0, 6]);
    await expect(edit(removeDeclared, 'params.hero')).rejects.toThrow(/follow's target cannot be left empty/);
  });
});

describe('cameras', () => {
  const options = {
    contexts: ['game', 'film'],
    cameras: { wide: { nodes: [] } },
    blends: [{ from: 'it', to: 'wide', transition: 'cut' }],
    sequences: { intro: { context: 'film', shots: [{ camera: 'wide', duration: 1 }] } },
    selections: { rooms: { rules: [{ camera: 'wide' }] } },
  };
  const WIDE = { kind: 'camera', name: 'wide' } as const;

  test('what names a camera follows its new name, whatever that is', async () => {
    const { document } = await editing({ nodes: [] }, options);
    await document.edit('rename', (draft) => renameCamera(draft, WIDE, '__proto__'));
    const { cameras, blends, sequences, selections }: any = document.value;
    expect(Object.keys(cameras)).toEqual(['it', '__proto__']);
    const names = [blends[0].to, sequences.intro.shots[0].camera, selections.rooms.rules[0].camera];
    expect(names).toEqual(['__proto__', '__proto__', '__proto__']);
    await expect(document.edit('', (draft) => renameCamera(draft, IT, '__proto__'))).rejects.toThrow(/already/);
  });

  test('a patch that is not running has a graph, which follows its edits', async () => {
    const { document, model, catalog } = await editing({ nodes: [boom] }, { patches: { it: { nodes: [] } } });
    await document.edit('add', (draft) => addNode(draft, { kind: 'patch', name: 'it' }, 'offset', catalog));
    await model.refresh();
    expect(model.graph('it', 'patch').nodes).toMatchObject([{ type: 'offset' }]);
    expect(model.graph('it').nodes).toMatchObject([{ type: 'boom' }]);
  });

  test('one that is in use cannot be deleted, and its copy can', async () => {
    const { document } = await editing({ nodes: [] }, options);
    await expect(document.edit('', (draft) => deleteCamera(draft, WIDE))).rejects.toThrow(
      '"wide" is used by the sequence "intro" and the selection "rooms"',
    );
    await document.edit('copy', (draft) => expect(copyCamera(draft, WIDE)).toBe('wide2'));
    await document.edit('delete', (draft) => deleteCamera(draft, { kind: 'camera', name: 'wide2' }));
    expect(document.dirty).toBe(false);
  });
});

describe('running nodes keep their own state', () => {
  // Each filter trails the hero by its own half-life, so one that took the other's state would jump.
  const filter = (halfLife) => ({ node: 'filter', target: { param: 'hero' }, halfLife });
  const trailing = (halfLife) => ({ ...follow, halfLife });
  const child = (weight, halfLife) => ({ weight, nodes: [trailing(halfLife)] });

  test.each([
    ['removed', [trailing(0.1), trailing(1)], [removeStep, 'nodes[0]']],
    ['muted', [trailing(0.1), trailing(1)], [setMuted, 'nodes[0]', true]],
    ['added', [trailing(1)], [addNode, 'speedOf']],
    ['moved', [filter(5), trailing(0.1), trailing(0.2), trailing(1)], [moveStep, 'nodes[2]', 'nodes', 0]],
    [
      'removed from a mix',
      [{ node: 'mix', children: [child(0, 0.1), child(1, 1)] }],
      [removeStep, 'nodes[0].children[0]'],
    ],
  ])('when another is %s', async (_, nodes, change) => {
    const { edit, hero, step } = await editing({ nodes });
    hero.position.x = 8;
    const gap = 8 - step(0.5).position.x;
    await edit(...(change as [unknown]));
    expectPosition(step(1), [8 - gap / 2, 0, 0]);
  });
});

test.each([1, 2, 3])(
  'random edits are applied or refused plainly, and undo takes them all back (seed %i)',
  async (seed) => {
    const random = seeded(seed);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const { document, catalog, step } = await editing(presets.thirdPerson(), { patches: { kick: { nodes: [] } } });
    const first = document.value;
    let applied = 0;
    for (let i = 0; i < 80; i++) {
      const owner = random() < 0.8 ? IT : ({ kind: 'patch', name: 'kick' } as const);
      const outline = new Outline(document.value, owner, catalog);
      const { steps, inputs } = outline;
      const ports = [...outline.ports.values()];
      const children = steps.filter(({ kind }) => kind === 'child').map(({ key }) => `${key}.nodes`);
      const list = pick(['nodes', 'nodes', 'nodes', 'onStart', ...children]);
      const from = pick(ports.filter(({ kind }) => kind !== 'input'));
      const to = from && pick(ports.filter((port) => !whyNoWire(outline, from, port)));
      const [node, input, declared] = [steps, inputs, [...outline.params, ...outline.variables]].map(pick);
      const type = random() < 0.15 ? 'mix' : pick([...catalog.nodes.keys()]);
      const add = (draft) => addNode(draft, owner, type, catalog, { list });
      const change = pick(
        [
          add,
          add,
          (draft) => addCamera(draft, owner, { nodes: [] }),
          node && ((draft) => removeStep(draft, owner, node.key, catalog)),
          node && ((draft) => setMuted(draft, owner, node.key, !node.written.mute, catalog)),
          node && ((draft) => moveStep(draft, owner, node.key, list, Math.floor(random() * 6), catalog)),
          to && ((draft) => wire(draft, owner, from.key, to.key, catalog)),
          to && ((draft) => wire(draft, owner, from.key, to.key, catalog)),
          from?.step && ((draft) => toVariable(draft, owner, from.key, catalog)),
          input && ((draft) => toParameter(draft, owner, input.key, catalog)),
          input && ((draft) => disconnect(draft, owner, input.key, catalog, first)),
          declared && !declared.required && ((draft) => renameDeclared(draft, owner, declared.key, `p${i}`, catalog)),
          declared && !declared.required && ((draft) => removeDeclared(draft, owner, declared.key, catalog)),
        ].filter(Boolean),
      );
      const error = await document.edit('edit', (draft) => void change(draft)).catch((reason) => reason);
      if (!error) applied++;
      // Only a value may be left for the compiler to refuse. The edits themselves know the rules of wires and order.
      else if (error.path) expect(error.message).toMatch(/at least|at most|above/);
      else expect(error.constructor).toBe(Error);
      expect(Object.values(step().position).every(Number.isFinite)).toBe(true);
    }
    expect(applied).toBeGreaterThan(50);
    const last = document.value;
    while (document.undoLabel) await document.undo();
    expect(document.value).toEqual(first);
    while (document.redoLabel) await document.redo();
    expect(document.value).toEqual(last);
  },
);
