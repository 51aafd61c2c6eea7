import { defineCamera } from '../api/params.js';
import { settle, type PresetOptions } from './common.js';

export interface ThirdPersonOptions extends PresetOptions {
  /** Metres behind the pivot; 5. Also a parameter. */
  distance?: number;
  /** Metres from the target's origin up to the pivot; 1.5. Also a parameter. */
  height?: number;
  /** The vertical field of view, in degrees; 55. Also a parameter. */
  fov?: number;
  /** Seconds for the pivot to close half the gap to the target; 0.08. */
  halfLife?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  yaw?: number;
  /** Degrees to start from; else as on screen. Also a parameter. */
  pitch?: number;
  /** How far down the player can look, in degrees; -70. */
  minPitch?: number;
  /** How far up; 60. */
  maxPitch?: number;
  /** Whether it drifts round behind a moving target once the player lets go; true. Also a parameter. */
  recenter?: boolean;
  /** Metres kept clear round the camera; 0.2. */
  radius?: number;
  /** Whether colliders push it in; true. */
  collision?: boolean;
}

/** Orbits a character by the player's look input, stays out of walls, and drifts back behind a run. */
export function thirdPerson(options: ThirdPersonOptions = {}) {
  const { settings, base } = settle('thirdPerson', options, {
    distance: 5,
    height: 1.5,
    fov: 55,
    halfLife: 0.08,
    yaw: undefined as number | undefined,
    pitch: undefined as number | undefined,
    minPitch: -70,
    maxPitch: 60,
    recenter: true,
    radius: 0.2,
    collision: true,
  });
  const { distance, height, fov, halfLife, yaw, pitch, minPitch, maxPitch, recenter, radius, collision } = settings;
  const target = { param: 'target' };
  return defineCamera({
    ...base,
    params: {
      target: { type: 'target', required: true },
      distance: { type: 'number', default: distance },
      height: { type: 'number', default: height },
      fov: { type: 'number', default: fov },
      yaw: { type: 'number', ...(yaw !== undefined && { default: yaw }) },
      pitch: { type: 'number', ...(pitch !== undefined && { default: pitch }) },
      recenter: { type: 'boolean', default: recenter },
    },
    nodes: [
      { node: 'lens', fov: { param: 'fov' } },
      { node: 'remap', id: 'up', value: { param: 'height' }, ends: 'extend', vectorMax: [0, 1, 0] },
      { node: 'remap', id: 'back', value: { param: 'distance' }, ends: 'extend', vectorMax: [0, 0, 1] },
      { node: 'follow', id: 'follow', target, offset: { from: 'up.vector' }, halfLife, maxLag: 1.5 },
      {
        node: 'recenter',
        target,
        by: 'velocity',
        pitch: -12,
        halfLife: 1.2,
        minSpeed: 0.5,
        enabled: { param: 'recenter' },
      },
      { node: 'lookInput', yaw: { param: 'yaw' }, pitch: { param: 'pitch' }, minPitch, maxPitch },
      { node: 'boom', offset: { from: 'back.vector' } },
      ...(collision ? [{ node: 'collisionPush', id: 'collision', radius, minOcclusionTime: 0.1 }] : []),
      { node: 'impulse', id: 'impulse' },
    ],
  });
}
