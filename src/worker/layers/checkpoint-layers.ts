// The layers' part of a checkpoint. The calls that started them come back from the main thread.

import { LIVE_LAYER } from '../../../shared/checkpoint.js';
import type { LayerCall } from '../../../shared/layers.js';
import { POSE_WORDS } from '../../../shared/pose-fields.js';
import { copyWords } from '../../../shared/words.js';
import type { Runtime } from '../engine/runtime.js';
import type { Pose } from '../pose/pose.js';
import { readPose } from '../pose/read-pose.js';
import type { ContextStack } from '../tree/context-stack.js';
import type { Layers } from './layers.js';

/** Writes nothing if there are no layers. Returns where it ends. */
export function writeLayers(
  { all }: Layers,
  { top, directors }: ContextStack,
  words: Float64Array,
  at: number,
): number {
  if (all.length === 0) return at;
  top.history.last.write(words, at);
  at += POSE_WORDS;
  for (let i = 0; i < all.length; i++, at += LIVE_LAYER.size) {
    const layer = all[i];
    words[at + LIVE_LAYER.handle] = layer.call.handle;
    words[at + LIVE_LAYER.age] = layer.age;
    words[at + LIVE_LAYER.end] = layer.end;
    words[at + LIVE_LAYER.owner] = -1;
    if (layer.kind === 'action' && layer.camera.director.running === layer.camera)
      words[at + LIVE_LAYER.owner] = layer.camera.handle;
    if (layer.kind === 'patch' && directors.includes(layer.camera.director))
      words[at + LIVE_LAYER.owner] = layer.camera.director.index;
    copyWords(layer.state, 0, layer.state.length, words, at + LIVE_LAYER.state);
  }
  return at;
}

/** Turns a published pose back into the tree's own, if `words`, the layers' part, says that patches were on it. */
export function removePatches(pose: Pose, words: Float64Array, calls: readonly LayerCall[]): Pose {
  return words.length > 0 && calls.some(({ kind }) => kind === 'patch') ? readPose(pose, words, 0) : pose;
}

/** Comes after the stack has been taken up. What belonged to a camera or a context that has not come back ends. */
export function resumeLayers(
  layers: Layers,
  { directors, cameras }: ContextStack,
  words: Float64Array,
  calls: readonly LayerCall[],
  runtime: Runtime,
): void {
  const resumed = [];
  for (let at = POSE_WORDS; at < words.length; at += LIVE_LAYER.size) {
    const [handle, owner] = [words[at + LIVE_LAYER.handle], words[at + LIVE_LAYER.owner]];
    const call = calls.find((each) => each.handle === handle);
    const director = directors.find(({ index }) => index === owner);
    const camera = cameras.find((each) => each.handle === owner);
    const layer = call && layers.create(call, director, camera);
    if (!layer) {
      runtime.emit({ type: 'layerEnded', handle });
      continue;
    }
    layer.age = words[at + LIVE_LAYER.age];
    layer.end = words[at + LIVE_LAYER.end];
    layer.state.set(words.subarray(at + LIVE_LAYER.state, at + LIVE_LAYER.size));
    if (layer.kind === 'patch') layer.noteFrozen();
    resumed.push(layer);
  }
  layers.replace(resumed);
}
