import { storeNumbers } from '../../../../shared/exact-json.js';
import type { SavedState } from '../../../../shared/protocol.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import { nodesIn, type CameraType } from '../compile/camera-type.js';
import type { Runtime } from '../runtime.js';
import type { View } from '../view.js';
import type { Camera } from '../tree/camera.js';
import type { Director } from '../tree/director.js';
import type { Tick } from '../tree/tick.js';
import type { TransitionInstance } from '../tree/transition-instance.js';
import { spineOf, type Tree } from '../tree/tree.js';
import { nameChannels } from './stored-channels.js';
import * as F from './stored-fields.js';
import { saveLayers } from '../../features/layers/stored-layers.js';
import { saveProgram } from '../../features/directing/stored-programs.js';
import { saveSlots, stateSlots } from './stored-slots.js';

/** The whole running state, as JSON. Cameras and contexts refer to each other by their places in their view's lists. */
export function saveState(views: readonly View[], runtime: Runtime): SavedState {
  const { targets, frame, library } = runtime;
  const used = new Set<number>();
  const saved = views.map((view) => ({
    ...nameChannels(saveView(view, used, runtime), library.channels),
    missed: [...used].filter((id) => targets.wasMissed(id)),
  }));
  const needed = Array.from(used, (id) => {
    const target = targets.get(id);
    return { id, transform: target && storeNumbers([...target.position, ...target.quaternion]) };
  });
  const remembered = [...new Set(rememberedIn(saved))].filter((id) => !used.has(id));
  return {
    frame,
    viewIds: views.map(({ id }) => id),
    views: saved,
    targets: [...needed, ...remembered.map((id) => ({ id, transform: null, optional: true as const }))],
  };
}

/** The targets that stored poses hang from, and that nodes last saw. A camera may come to use one again. */
function rememberedIn(stored: unknown, key = ''): number[] {
  if (typeof stored === 'number') return stored > 0 && F.TARGET_NAMES.includes(key) ? [stored] : [];
  if (typeof stored !== 'object' || stored === null) return [];
  if (Array.isArray(stored) && stored[0] === 'anchor') return rememberedIn((stored[1] as unknown[])?.[0], 'anchor');
  return Object.entries(stored).flatMap(([name, value]) => rememberedIn(value, name));
}

/** The type of each node, in the order in which those without an id are numbered. */
export function nodeNames({ onStart, steps }: CameraType): string[] {
  return nodesIn([...onStart, ...steps]).map(({ name }) => name);
}

/** One view's state. Adds the targets that it needs to `used`. */
export function saveView(view: View, used: Set<number>, runtime: Runtime): SavedState['views'][number] {
  const { stack, programs, tick, guard } = view;
  const { top } = stack;
  const cameras = [...programs.templates, ...stack.cameras];
  const spine = spineOf(top.root);
  // A popped context lasts while a blend still reaches it. Those come after the stack.
  const others = [...cameras, ...spine, ...view.layers.cameras].flatMap((node) =>
    'director' in node ? [node.director] : [],
  );
  const directors: Director[] = [...new Set([...stack.directors, ...others])];

  const saveNode = (node: Tree): F.Stored => {
    if (node.kind === 'leaf') return { kind: 'leaf', camera: cameras.indexOf(node) };
    if (node.kind === 'frozen') return { kind: 'frozen', ...F.saveFields(node, ['pose']) };
    if (node.kind === 'reference') return { kind: 'reference', context: directors.indexOf(node.director) };
    const { step, spec, transition } = node;
    return {
      kind: 'blend',
      camera: cameras.indexOf(node.target),
      transition: runtime.library.transitions.has(spec.type) ? definitionOf(spec) : null,
      running: transition && saveTransition(transition, used),
      ...F.saveFields(node, F.BLEND_FIELDS),
      step: F.saveFields(step, F.STEP_FIELDS),
      gap: F.saveFields(step.gap, F.GAP_FIELDS),
      history: F.saveFields(step.history, F.HISTORY_FIELDS),
    };
  };
  return {
    ...F.saveFields(view, F.VIEW_FIELDS),
    ...F.saveFields(tick, F.TICK_FIELDS),
    ...(tick.shakes.impulses.length > 0 && { impulses: tick.shakes.save() }),
    lastSweep: guard ? F.saveFields(guard, F.GUARD_FIELDS) : null,
    contexts: directors.map(({ context, running, history }, i) =>
      i < stack.directors.length
        ? {
            name: context,
            running: running && cameras.indexOf(running),
            history: F.saveFields(history, F.HISTORY_FIELDS),
          }
        : { name: context },
    ),
    depth: stack.directors.length,
    tree: spine.map(saveNode),
    ...(programs.templates.length > 0 && {
      templates: programs.templates.length,
      programs: programs.list.map((program) => saveProgram(program, cameras, used, runtime.library)),
    }),
    cameras: cameras.map((camera) => ({
      handle: camera.handle,
      ...(camera.template && { template: cameras.indexOf(camera.template) }),
      camera: camera.type.manifest.name,
      context: directors.indexOf(camera.director),
      ...saveCamera(camera, tick, used),
    })),
    ...saveLayers(view.layers, cameras, directors, runtime, used, (camera) => saveCamera(camera, tick, used)),
  };
}

function saveCamera(camera: Camera, tick: Tick, used: Set<number>): F.Stored {
  const { type, remaining } = camera;
  const block = camera.rig.block;
  const given = type.params.filter(({ isSet }) => block.read(isSet.offset, 'boolean')).map(({ value }) => value);
  return {
    awake: camera.tickedAt === tick.count - 1,
    lifetime: remaining < Infinity ? remaining : null,
    ...F.saveFields(camera, F.CAMERA_FIELDS),
    nodes: nodeNames(type),
    params: saveSlots(block, given, used),
    variables: saveSlots(block, type.variables, used),
    state: saveSlots(block, stateSlots(block), used),
  };
}

function saveTransition({ block, started, wrapped }: TransitionInstance, used: Set<number>): F.Stored {
  // Its inputs are stored with the transition. They are read here only for the targets that they name.
  saveSlots(block, block.layout.slots, used);
  return {
    started,
    state: saveSlots(block, stateSlots(block), used),
    wrapped: wrapped.map((inner) => saveTransition(inner, used)),
  };
}
