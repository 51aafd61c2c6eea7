import { Quaternion, Vector3 } from 'three';
import { PAN_STEP, ZOOM_BOOM_STEP } from '../../../shared/guide.js';
import { holdBack, PAN, settlePan, stepPan } from '../../../shared/pan.js';
import { Input } from '../../../shared/pointer.js';
import { stepZoomBoom, ZOOM_BOOM } from '../../../shared/zoom-boom.js';
import type { Change } from './change.js';
import type { MissedFrame } from './missed-frame.js';
import { load, loadTurn, store, storeTurn } from './words.js';

const NO_INPUT = new Input();
const rotation = new Quaternion();
const vector = new Vector3();

export function pan(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const record = (change.pan = at + PAN_STEP.record);
  change.takeBack = takeBack;
  storeTurn(loadTurn(rotation, words, at + PAN_STEP.rotation).premultiply(change.turn), words, record + PAN.rotation);
  if (frame.aspect > 0) words[record + PAN.aspect] = frame.aspect;
  frame.follow(words, at + PAN_STEP.sight);
  store(frame.position, words, record + PAN.target);
  words[record + PAN.warped] = frame.warped ? 1 : 0;
  change.warping ||= frame.warped;
  stepPan(words, record, words[at + PAN_STEP.live] !== 0 ? frame.input : NO_INPUT, frame);
  settlePan(words, record, frame);
  load(change.position, words, record + PAN.position).sub(load(vector, words, at + PAN_STEP.position));
  load(change.pivot, words, record + PAN.pivot).sub(load(vector, words, at + PAN_STEP.pivot));
  load(change.reach, words, record + PAN.reach).sub(load(vector, words, at + PAN_STEP.reach));
  if (words[record + PAN.perspective] === 0) change.zoom *= words[record + PAN.scale] / words[at + PAN_STEP.scale];
  change.warped = false;
}

export function zoomBoom(change: Change, words: Float64Array, at: number, frame: MissedFrame): void {
  const record = at + ZOOM_BOOM_STEP.record;
  loadTurn(rotation, words, at + ZOOM_BOOM_STEP.rotation).premultiply(change.turn);
  storeTurn(rotation, words, record + ZOOM_BOOM.rotation);
  stepZoomBoom(words, record, words[at + ZOOM_BOOM_STEP.live] !== 0 ? frame.input : NO_INPUT, frame);
  const { pivot, position } = change;
  pivot.copy(change.moveOf(words[at + ZOOM_BOOM_STEP.hinge] | 0));
  pivot.add(load(vector, words, record + ZOOM_BOOM.offset)).sub(load(vector, words, at + ZOOM_BOOM_STEP.offset));
  load(position, words, record + ZOOM_BOOM.arm)
    .sub(load(vector, words, at + ZOOM_BOOM_STEP.arm))
    .add(pivot);
}

function takeBack({ pan: record }: Change, words: Float64Array, excess: Vector3): void {
  holdBack(words, record, load(vector, words, record + PAN.pivot).sub(excess));
}
