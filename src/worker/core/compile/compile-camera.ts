// Compiles a camera's or a patch's definition into its type: the checked steps, and the layout of its data block.

import { checkKeys, checkList, checkName, fail } from '../../../../shared/errors.js';
import { checkLimit } from '../../../../shared/limits.js';
import { checkScale } from '../../../../shared/scale.js';
import { checkTransition, type TransitionInputs, type TransitionSpec } from '../../../../shared/transition-spec.js';
import { NO_TARGETS, type Shape } from '../../../../shared/values.js';
import type { CheckedCatalog } from '../authoring/catalog.js';
import type { Pins } from '../authoring/pin.js';
import { Layout } from '../block/layout.js';
import type { CameraType, CopyPlan } from './camera-type.js';
import { ChannelPlaces } from './channel-places.js';
import { checkDeclarations } from './compile-params.js';
import { addPins, StepCompiler } from './compile-steps.js';

/** The state that belongs to a camera rather than to one of its nodes. It hangs from the pose's anchor. */
export const SHARED_STATE: Pins = {
  yaw: { type: 'heading', hangsFrom: 'heading' },
  pitch: { type: 'number' },
  freePivot: { type: 'point', hangsFrom: 'pivot' },
};

/** What a definition may name. */
export interface CompileScope {
  readonly nodes: CheckedCatalog['nodes'];
  readonly transitions: TransitionInputs;
  readonly channels?: ChannelPlaces;
}

/**
 * Checks a definition, and computes the layout that all its instances share. It throws with the path of a mistake.
 *
 * @param id It is negative for a patch.
 */
export function compileCamera(id: number, name: string, value: unknown, scope: CompileScope): CameraType {
  const path = `${id < 0 ? 'patches' : 'cameras'}.${name}`;
  const keys = ['params', 'variables', 'onStart', 'nodes', 'enter', 'exit', 'tags', 'scale'];
  const definition = checkKeys(value, keys, path, 'a camera has no such key');
  if (definition.nodes === undefined) fail(`${path}.nodes`, 'a camera needs a list of nodes');
  const lists = (['onStart', 'nodes'] as const).map((key) => checkList(definition[key] ?? [], `${path}.${key}`));
  checkLimit('nodes', lists[0].length + lists[1].length, `${path}.nodes`);

  const params = checkDeclarations(definition.params, path, 'params');
  const variables = checkDeclarations(definition.variables, path, 'variables');
  checkLimit('parameters', params.size + variables.size, path);

  const layout = new Layout();
  for (const [key, { manifest, initial }] of params) {
    layout.params.set(key, {
      value: layout.add('params', key, manifest, initial),
      isSet: layout.add('params', `${key}.isSet`, { type: 'boolean' }, initial !== undefined),
    });
  }
  const resets: CopyPlan[] = [];
  // A variable that resets each frame keeps its first value in a second slot, and is copied from there.
  const firstValues = [...variables].map(([key, { manifest, initial, resetEachFrame }]) => {
    const to = layout.add('variables', key, manifest, initial);
    layout.variables.set(key, to);
    if (!resetEachFrame) return to;
    const from = layout.add('defaults', key, manifest, initial);
    resets.push({ kind: 'copy', from, to });
    return from;
  });

  const scale = checkScale(definition.scale ?? 1, `${path}.scale`);
  const { channels = new ChannelPlaces() } = scope;
  const compiler = new StepCompiler(scope.nodes, layout, params, variables, channels, scale);
  const onStart = compiler.compile(lists[0], `${path}.onStart`);
  const steps = compiler.compile(lists[1], `${path}.nodes`);
  const shared = addPins(layout, 'variables', '#camera', SHARED_STATE);
  const watchable = new Map([...layout.variables, ...compiler.outputs]);
  const transition = (key: 'enter' | 'exit'): TransitionSpec | undefined =>
    definition[key] === undefined
      ? undefined
      : checkTransition(definition[key], scope.transitions, `${path}.${key}`, NO_TARGETS);

  return {
    layout: layout.finish(),
    onStart,
    steps,
    params: [...layout.params.values()],
    variables: firstValues,
    resets,
    shared,
    watchable,
    enter: transition('enter'),
    exit: transition('exit'),
    tags: checkList(definition.tags ?? [], `${path}.tags`).map((tag, i) => checkName(tag, `${path}.tags[${i}]`)),
    scale,
    skipped: compiler.skipped,
    muted: compiler.muted,
    mutedOutputs: compiler.mutedOutputs,
    manifest: {
      id,
      name,
      channels: channels.own,
      params: [...params.values()].map((param) => param.manifest),
      variables: [...variables.values()].map((variable) => variable.manifest),
      watchable: Object.fromEntries(
        [...watchable].map(([key, { type, options }]) => [key, { type, options } as Shape]),
      ),
    },
  };
}
