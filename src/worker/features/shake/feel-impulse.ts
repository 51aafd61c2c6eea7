import type { LiveImpulse } from '../../core/authoring/define-node.js';
import { Vector3 } from '../../core/math.js';
import type { Pose } from '../../core/pose/pose.js';
import { NoiseSample, sampleNoise } from './smooth-noise.js';

/** The share of its time that a recoil takes to reach its peak, and that a rumble takes to build up. */
const ATTACK = 0.15;

const sample = new NoiseSample();
const away = new Vector3();
const way = new Vector3();
const jitter = new Vector3();

/** Adds to `push` the metres by which an impulse moves a camera that hears it at `ear`. That is at most its strength. */
export function feelImpulse({ spec, age }: LiveImpulse, ear: Vector3, pose: Pose, push: Vector3): void {
  const { position, direction, shape } = spec;
  let strength = spec.strength;
  let time = age;
  away.set(0, 0, 0);
  if (position) {
    away.x = ear.x - position[0];
    away.y = ear.y - position[1];
    away.z = ear.z - position[2];
    const distance = Math.sqrt(away.x * away.x + away.y * away.y + away.z * away.z);
    if (!(distance < spec.radius)) return;
    strength *= (1 - distance / spec.radius) ** spec.falloff;
    if (spec.speed > 0) time -= distance / spec.speed;
  }
  const t = time / spec.duration;
  if (!(t > 0 && t < 1)) return;

  if (direction) {
    way.fromArray(direction);
  } else if (away.x !== 0 || away.y !== 0 || away.z !== 0) {
    way.copy(away);
  } else {
    way.set(0, -1, 0);
    if (pose.givenExtras) way.applyQuaternion(pose.givenExtras.horizon);
  }
  // By the largest part first, so that no length overflows or vanishes.
  const largest = Math.max(Math.abs(way.x), Math.abs(way.y), Math.abs(way.z));
  way.x /= largest;
  way.y /= largest;
  way.z /= largest;
  if (direction && spec.space === 'camera') way.applyQuaternion(pose.quaternion);

  const rise = t < ATTACK ? t / ATTACK : (1 - t) / (1 - ATTACK);
  const swell = rise * rise * (3 - 2 * rise);
  let along = 0;
  let scatter = 0;
  if (shape === 'bump') {
    along = Math.sin(Math.PI * t) ** 2;
  } else if (shape === 'recoil') {
    along = t < ATTACK ? rise * (2 - rise) : swell;
  } else if (shape === 'rumble') {
    scatter = swell;
  } else {
    const cycles = spec.frequency * time;
    const swing = Math.sin(2 * Math.PI * cycles);
    along = (1 - t) ** 2 * swing;
    // Noise fills in between the peaks: |s| + (1 - s²) / 2 is never above 1.
    scatter = ((1 - t) ** 2 * Math.min(4 * cycles, 1) * (1 - swing * swing)) / 2;
  }

  along *= strength / Math.sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
  push.x += way.x * along;
  push.y += way.y * along;
  push.z += way.z * along;
  if (scatter === 0) return;

  sample.phase = spec.frequency * time;
  sample.seed = spec.seed;
  sampleNoise(sample, 0, jitter);
  // Noise seldom nears its bounds, so it is boosted, and bent back under a length of 1.
  const { x, y, z } = jitter.applyQuaternion(pose.quaternion);
  scatter *= strength / Math.sqrt(0.25 + x * x + y * y + z * z);
  push.x += x * scatter;
  push.y += y * scatter;
  push.z += z * scatter;
}
