// Keeps the log bounded while a worker is far behind, by making one packet of two.

import { POINTER } from '../../../../shared/pointer.js';
import * as P from '../../../../shared/packets.js';
import type { Words } from '../../../../shared/words.js';

/**
 * Replaces the last two packets of `words`, of which the first starts at `older`, by one. Time and input add up;
 * of other commands the newer wins. Neither packet may hold a call or a teleport.
 */
export function mergePackets(words: Words, older: number): void {
  const newer = older + (words.data[older + P.PACKET_SIZE] | 0);
  const first = newer + P.PACKET_HEADER;
  const end = words.length;
  // Both packets list their targets in much the same order, so each search starts where the last one ended.
  let hint = first;
  for (let at = older + P.PACKET_HEADER; at < newer; at += words.data[at + P.COMMAND_SIZE] | 0) {
    const data = words.data;
    let twin = findTwin(data, at, hint, end);
    if (twin < 0) twin = findTwin(data, at, first, hint);
    if (twin < 0) {
      words.append(data, at, at + (data[at + P.COMMAND_SIZE] | 0));
      continue;
    }
    hint = twin;
    if (data[at + P.COMMAND_OP] === P.OP_POINTER) mergePointers(data, at + P.COMMAND_HEADER, twin + P.COMMAND_HEADER);
    if (data[at + P.COMMAND_OP] !== P.OP_LOOK) continue;
    for (let i = P.COMMAND_HEADER; i < data[at + P.COMMAND_SIZE]; i++) data[twin + i] += data[at + i];
  }
  const data = words.data;
  data[newer + P.PACKET_SIZE] = words.length - newer;
  data[newer + P.PACKET_DT] += data[older + P.PACKET_DT];
  data[newer + P.PACKET_REAL_DT] += data[older + P.PACKET_REAL_DT];
  words.remove(older, newer);
}

function mergePointers(data: Float64Array, older: number, newer: number): void {
  for (let i = POINTER.pan; i <= POINTER.zoom; i++) data[newer + i] += data[older + i];
  for (let i = POINTER.from; i < POINTER.to && data[newer + POINTER.dragging] !== 0; i++)
    data[newer + i] = data[older + i];
}

function findTwin(data: Float64Array, command: number, from: number, to: number): number {
  for (let at = from; at < to; at += data[at + P.COMMAND_SIZE] | 0) {
    if (
      data[at + P.COMMAND_KEY] === data[command + P.COMMAND_KEY] &&
      data[at + P.COMMAND_OP] === data[command + P.COMMAND_OP] &&
      data[at + P.COMMAND_VIEW] === data[command + P.COMMAND_VIEW]
    ) {
      return at;
    }
  }
  return -1;
}
