// Writes a view's checkpoint, and in a new worker takes it up again.

import { CHECKPOINT, DURABLE_CONTEXTS, LIVE_BLEND, RUNNING } from '../../../shared/checkpoint.js';
import type { ActivateCall } from '../../../shared/protocol.js';
import type { Pose } from '../pose/pose.js';
import type { Camera } from '../tree/camera.js';
import type { ContextStack } from '../tree/context-stack.js';
import type { Tick } from '../tree/tick.js';
import type { Runtime } from './runtime.js';

/** Writes all but the layers, and returns where they go. */
export function writeCheckpoint(
  { top, directors, blends }: ContextStack,
  tick: Tick,
  words: Float64Array,
  start: number,
): number {
  const { root, history } = top;
  words[start + CHECKPOINT.left] = root?.kind === 'blend' ? root.step.duration - root.step.elapsed : 0;
  words[start + CHECKPOINT.dt] = history.dt;
  writeTransform(history.previous, words, start + CHECKPOINT.previous);
  history.previous.pivot.toArray(words, start + CHECKPOINT.pivot);
  words[start + CHECKPOINT.look] = history.input.yaw;
  words[start + CHECKPOINT.look + 1] = history.input.pitch;

  let at = start + CHECKPOINT.size;
  for (let i = 0; i < blends.length; i++) {
    if (blends[i].silent) continue;
    words[at + LIVE_BLEND.handle] = blends[i].target.handle;
    words[at + LIVE_BLEND.transition] = blends[i].transitionIndex;
    at += LIVE_BLEND.size;
  }
  words[start + CHECKPOINT.blends] = (at - start - CHECKPOINT.size) / LIVE_BLEND.size;

  words[start + CHECKPOINT.contexts] = directors.length;
  for (let i = 0; i < directors.length; i++) {
    const camera = directors[i].running;
    const record = at;
    words[record + RUNNING.context] = directors[i].index;
    words[record + RUNNING.handle] = camera ? camera.handle : 0;
    at += RUNNING.size;
    if (camera) {
      words[record + RUNNING.lifetime] = camera.remaining < Infinity ? camera.remaining : 0;
      words[record + RUNNING.started] = camera.produced || camera.resumed ? 1 : 0;
      words[record + RUNNING.faulted] = camera.faulted ? 1 : 0;
      words[record + RUNNING.anchor] = camera.pose.anchor;
      writeTransform(camera.start, words, record + RUNNING.start);
      const slots = directors.length - i <= DURABLE_CONTEXTS ? camera.type.durable : camera.type.shared;
      for (let k = 0; k < slots.length; at += (slots[k++].size + 7) >> 3)
        camera.rig.block.readWords(slots[k], words, at);
    }
    words[record + RUNNING.words] = at - record;
  }
  words[start + CHECKPOINT.shake] = at - start;
  return tick.shakes.write(words, at);
}

/** @param calls What started each running camera, with its newest parameters. */
export function resumeStack(
  stack: ContextStack,
  words: Float64Array,
  calls: readonly ActivateCall[],
  screen: Pose | null,
  tick: Tick,
  runtime: Runtime,
): void {
  let at = CHECKPOINT.size + words[CHECKPOINT.blends] * LIVE_BLEND.size;
  for (let i = 0; i < words[CHECKPOINT.contexts]; i++, at += words[at + RUNNING.words]) {
    const call = calls.find(({ handle }) => handle === words[at + RUNNING.handle]);
    if (!call) continue;
    const lifetime = words[at + RUNNING.lifetime] || undefined;
    const camera = stack.activate({ ...call, lifetime, transition: 'cut' }, true);
    readTransform(camera.start, words, at + RUNNING.start);
    camera.start.pivot.copy(camera.start.position);
    camera.resumed = words[at + RUNNING.started] !== 0;
    camera.faulted = words[at + RUNNING.faulted] !== 0;
    const depth = words[CHECKPOINT.contexts] - i;
    let from = at + RUNNING.size;
    for (const slot of depth <= DURABLE_CONTEXTS ? camera.type.durable : camera.type.shared) {
      camera.rig.block.writeWords(slot, words, from);
      from += (slot.size + 7) >> 3;
    }
    if (depth === 1 && screen) wake(camera, screen, tick, runtime);
    camera.pose.anchor = words[at + RUNNING.anchor] | 0;
  }
  if (!screen) return;

  const { history } = stack.top;
  history.restAt(screen);
  readTransform(history.previous, words, CHECKPOINT.previous);
  history.previous.pivot.fromArray(words, CHECKPOINT.pivot);
  history.input.yaw = words[CHECKPOINT.look];
  history.input.pitch = words[CHECKPOINT.look + 1];
  history.dt = words[CHECKPOINT.dt];
  history.filled = true;
  history.broken = false;
  stack.carryOn(words[CHECKPOINT.left]);
}

/** Makes it as if the camera had ticked in the last frame, so that a teleport in the next one carries it. */
function wake(camera: Camera, screen: Pose, tick: Tick, { targets }: Runtime): void {
  camera.pose.copy(screen);
  camera.tickedAt = tick.count - 1;
  const floats = camera.rig.block.memory.floats;
  for (const { type, offset } of camera.type.durable) {
    if (type === 'anchor' && floats[offset / 8] > 0) targets.place(floats[offset / 8], floats, offset / 8 + 1);
  }
}

function writeTransform({ position, quaternion }: Pose, words: Float64Array, at: number): void {
  position.toArray(words, at);
  quaternion.toArray(words, at + 3);
}

function readTransform({ position, quaternion }: Pose, words: Float64Array, at: number): void {
  position.fromArray(words, at);
  quaternion.fromArray(words, at + 3);
}
