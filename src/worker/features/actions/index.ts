import type { Pins } from '../../core/authoring/pin.js';
import type { Feature } from '../../core/feature.js';
import { layers } from '../layers/index.js';
import { manifestsOf } from '../layers/layer-kind.js';
import { ViewActions } from './view-actions.js';

/** What each action takes as its goal. */
const GOALS: Record<string, Pins> = {
  moveTo: { point: { type: 'point', required: true } },
  turnTo: {
    yaw: { type: 'number' },
    pitch: { type: 'number' },
    by: { type: 'vec2' },
    point: { type: 'point' },
    target: { type: 'target' },
  },
  resetPitch: { pitch: { type: 'number', required: true } },
};

/** Actions: timed moves and turns of the running camera, whose effect stays. */
export const actions: Feature = {
  name: 'actions',
  needs: [layers],
  start() {
    const manifest = manifestsOf(Object.entries(GOALS), true);
    return { manifest, forView: (view) => new ViewActions(view, manifest) };
  },
};
