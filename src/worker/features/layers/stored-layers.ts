// How modifiers, patches and actions are stored: the call that started each, and how far it has got.

import { checkList, checkRecord, describe, fail, mismatch, own, unknownName } from '../../../../shared/errors.js';
import { readItem, readNumber, readNumbers, storeNumber, storeNumbers } from '../../../../shared/exact-json.js';
import { checkSettings, type LayerCall } from '../../../../shared/layers.js';
import { checkValue, targetsIn } from '../../../../shared/values.js';
import type { Runtime } from '../../core/runtime.js';
import type { View } from '../../core/view.js';
import type { AnyLayer, Layers } from './layers.js';
import { Seam, SEAM_FIELDS } from '../modifiers/fading-step.js';
import type { Camera } from '../../core/tree/camera.js';
import type { Director } from '../../core/tree/director.js';
import type { LoadedStack } from '../../core/state/load.js';
import { loadFields, saveFields, type MapTarget, type Stored } from '../../core/state/stored-fields.js';
import { targetIdsOf } from '../../core/state/stored-slots.js';

export function saveLayers(
  layers: Layers,
  cameras: readonly Camera[],
  directors: readonly Director[],
  { library }: Runtime,
  used: Set<number>,
  saveCamera: (camera: Camera) => Stored,
): Stored {
  const saved = layers.all.map((layer) => {
    const { handle, kind, name, settings, params } = layer.call;
    const { age, end, state } = layer;
    const common = { handle, kind, name, settings, age: storeNumber(age), end: end < Infinity ? end : null };
    const stored = { ...common, progress: storeNumbers(state) };
    if (layer.kind === 'patch')
      return { ...stored, context: directors.indexOf(layer.camera.director), ...saveCamera(layer.camera) };
    const given = library.layers.manifests[kind][name].params.flatMap((shape, i) => {
      for (const id of params[i] === null ? [] : targetsIn(shape, params[i])) used.add(id);
      return params[i] === null ? [] : [[shape.name, params[i]]];
    });
    const owner = layer.kind === 'action' && { camera: cameras.indexOf(layer.camera) };
    return { ...stored, params: Object.fromEntries(given) as Stored, ...owner };
  });
  const seams = cameras.flatMap(({ tuning }, camera) =>
    tuning?.seam ? [{ camera, ...saveFields(tuning.seam, SEAM_FIELDS) }] : [],
  );
  return { ...(saved.length > 0 && { layers: saved }), ...(seams.length > 0 && { seams }) };
}

/** Adds the layers to `stack`, whose cameras have been loaded. */
export function loadLayers(
  stored: Stored,
  path: string,
  handles: readonly number[],
  view: View,
  stack: LoadedStack,
  { library, contexts }: Runtime,
  map: MapTarget,
): void {
  checkList(stored.layers ?? [], `${path}.layers`).forEach((each, i) => {
    const at = `${path}.layers[${i}]`;
    const saved = checkRecord(each, at);
    const { kind, name } = saved as Pick<LayerCall, 'kind' | 'name'>;
    const { manifests, patches } = library.layers;
    const types = own(manifests, kind) ?? mismatch(`${at}.kind`, '"modifier", "patch" or "action"', kind);
    const type = own(types, name) ?? unknownName(at, `there is no ${kind} ${describe(name)}`, name, Object.keys(types));
    const settings = checkSettings(checkRecord(saved.settings, `${at}.settings`), `${at}.settings`, contexts);
    const call: LayerCall = { call: 'addLayer', handle: handles[i], kind, name, settings, params: [], variables: [] };

    if (kind === 'patch') Object.assign(call, stack.readValues(saved, at, patches.get(name)!.rig));
    else {
      call.params = type.params.map((shape) => {
        const value = own(checkRecord(saved.params, `${at}.params`), shape.name);
        if (value === undefined) return shape.required ? fail(`${at}.params.${shape.name}`, 'this is required') : null;
        return checkValue(shape, value, `${at}.params.${shape.name}`, targetIdsOf(map));
      });
    }
    const director = kind === 'patch' ? readItem(stack.everyDirector, saved.context, `${at}.context`) : undefined;
    const camera = kind === 'action' ? readItem(stack.cameras, saved.camera, `${at}.camera`) : null;
    const layer: AnyLayer = view.layers.create(call, director, camera)!;
    stack.layers.push(layer);
    if (layer.kind === 'patch') stack.loadState(layer.camera, saved, at, view.tick.count - 1);
    layer.age = readNumber(saved.age, `${at}.age`);
    layer.end = saved.end === null ? Infinity : readNumber(saved.end, `${at}.end`);
    layer.state.set(readNumbers(saved.progress, layer.state.length, `${at}.progress`));
    if (layer.age < 0 || layer.end < 0) fail(at, 'its age and its end must be 0 or more');
    call.ending = kind !== 'action' && layer.end <= layer.age;
  });

  checkList(stored.seams ?? [], `${path}.seams`).forEach((each, i) => {
    const at = `${path}.seams[${i}]`;
    const camera = readItem(stack.cameras, checkRecord(each, at).camera, `${at}.camera`);
    loadFields((view.layers.tuningOf(camera).seam = new Seam()), SEAM_FIELDS, each, at, map);
  });
}
