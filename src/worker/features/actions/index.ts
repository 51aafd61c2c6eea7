import type { Pins } from '../../core/authoring/pin.js';
import type { Feature } from '../../core/feature.js';
import { layers } from '../layers/index.js';
import { manifestsOf } from '../layers/layer-kind.js';
import { ViewActions } from './view-actions.js';

const PLACE = { type: 'point', required: true } as const;
const SIZE = { type: 'number', required: true, min: 0 } as const;

/** What each action takes as its goal. */
const GOALS: Record<string, Pins> = {
  moveTo: { point: PLACE },
  turnTo: {
    yaw: { type: 'number' },
    pitch: { type: 'number' },
    by: { type: 'vec2' },
    point: { type: 'point' },
    target: { type: 'target' },
  },
  resetPitch: { pitch: { type: 'number', required: true } },
  fit: { pivot: PLACE, halfSize: { ...SIZE, type: 'vec3' }, radius: SIZE, padding: { ...SIZE, max: 0.99 } },
  setLookAt: { eye: PLACE, pivot: PLACE },
  setOrbitPoint: { pivot: PLACE },
  restoreView: {
    eye: PLACE,
    pivot: PLACE,
    heading: { type: 'vec2', required: true },
    orthoHeight: { type: 'number', min: 0 },
  },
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
