// Stores one view as JSON, for a snapshot or a capture. loaded-view.ts reads it back.

import type { SavedState } from '../../../../shared/protocol.js';
import { definitionOf } from '../../../../shared/transition-spec.js';
import { nodeNames } from '../compile/camera-type.js';
import type { View } from '../view.js';
import type { Camera } from '../tree/camera.js';
import type { Context } from '../tree/context.js';
import type { Tick } from '../tree/tick.js';
import type { TransitionInstance } from '../tree/transition-instance.js';
import { spineOf, type Tree } from '../tree/tree.js';
import * as F from './stored-fields.js';
import { saveSlots, stateSlots } from './stored-slots.js';

/** Cameras and contexts refer to each other by their places in the stored lists. Adds the targets that it needs to `used`. */
export function saveView(view: View, used: Set<number>): SavedState['views'][number] {
  const { stack, templates, tick, runtime } = view;
  const cameras = [...templates, ...stack.cameras];
  const spine = spineOf(stack.top.root);
  // A popped context lasts while a blend still reaches it. Those come after the stack.
  const reached = [...stack.directors, ...cameras, ...spine, ...view.cameras];
  const contexts: Context[] = [...new Set(reached.flatMap((each) => ('context' in each ? [each.context] : [])))];

  const saveNode = (node: Tree): F.Stored => {
    if (node.kind === 'leaf') return { kind: 'leaf', camera: cameras.indexOf(node) };
    if (node.kind === 'frozen') return { kind: 'frozen', ...F.saveFields(node, ['pose']) };
    if (node.kind === 'reference') return { kind: 'reference', context: contexts.indexOf(node.context) };
    const { step, spec, transition } = node;
    return {
      kind: 'blend',
      camera: cameras.indexOf(node.target),
      transition: runtime.library.transitions.has(spec.type) ? definitionOf(spec) : null,
      running: transition && saveTransition(transition, used),
      ...F.saveFields(node, F.BLEND_FIELDS),
      ...(node.calledBack && F.saveFields(node, F.CALLED_BACK_FIELDS)),
      step: F.saveFields(step, F.STEP_FIELDS),
      ...((node.bow.planned || node.bow.abandoned) && { bow: F.saveFields(node.bow, F.BOW_FIELDS) }),
      gap: F.saveFields(step.gap, F.GAP_FIELDS),
      history: F.saveFields(step.history, F.HISTORY_FIELDS),
    };
  };
  const saveContext = ({ name }: Context, i: number): F.Stored => {
    const director = stack.directors.at(i);
    if (!director) return { name };
    const { running, history } = director;
    return { name, running: running && cameras.indexOf(running), history: F.saveFields(history, F.HISTORY_FIELDS) };
  };
  const saving = { cameras, contexts, usedTargets: used, saveCamera: (each: Camera) => saveCamera(each, tick, used) };
  const stored = {
    ...F.saveFields(view, F.VIEW_FIELDS),
    ...F.saveFields(tick, F.TICK_FIELDS),
    contexts: contexts.map(saveContext),
    depth: stack.directors.length,
    tree: spine.map(saveNode),
    ...(templates.length > 0 && { templates: templates.length }),
    cameras: cameras.map((camera) => ({
      handle: camera.handle,
      ...(camera.template && { template: cameras.indexOf(camera.template) }),
      camera: camera.type.manifest.name,
      context: contexts.indexOf(camera.context),
      ...saveCamera(camera, tick, used),
    })),
  };
  return Object.assign(stored, ...view.hooks.map((hooks) => hooks.save?.(saving))) as typeof stored;
}

function saveCamera(camera: Camera, tick: Tick, used: Set<number>): F.Stored {
  const { type, remaining } = camera;
  const block = camera.rig.block;
  const given = type.params.filter(({ isSet }) => block.read(isSet.offset, 'boolean')).map(({ value }) => value);
  return {
    awake: camera.tickedAt === tick.count - 1,
    lifetime: remaining < Infinity ? remaining : null,
    ...F.saveFields(camera, F.CAMERA_FIELDS),
    ...(camera.subject.known && { subject: F.saveFields(camera.subject, F.SUBJECT_FIELDS) }),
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
