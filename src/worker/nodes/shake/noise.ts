// The `noise` node, for a hand-held sway.

import { defineNode } from '../../core/authoring/define-node.js';
import { pin } from '../../core/authoring/pin.js';
import { Vector3 } from '../../core/math.js';
import { shake as shakeFeature } from '../../features/shake/index.js';
import { NOISE_PERIOD, NoiseSample, sampleNoise } from '../../features/shake/smooth-noise.js';

const sample = new NoiseSample();
const wave = new Vector3();

/**
 * Sways the picture like a hand-held camera. The same seed gives the same sway at the same time since activation. Put it
 * after the nodes that turn the camera.
 */
export const noise = defineNode({
  features: [shakeFeature],
  inputs: {
    seed: pin.number(0, 'Picks the pattern.'),
    strength: pin.number(1, 'Scales it all. Wire it to a speed, or fade it with a parameter.'),
    position: pin.vec3(0.02, 'The most metres right, up and back.', { inMetres: true }),
    rotation: pin.rotation([1, 0.8, 0.4], 'The most degrees of yaw, pitch and roll. A usual sway is a third of it.'),
    frequency: pin.number(0.5, 'Sways a second: 0.2 breathes, 2 runs, 12 rattles. It may change with no jump.', {
      min: 0,
    }),
    octaves: pin.number(3, 'Layers of detail, each twice as fast as the last.', { min: 1, max: 8 }),
    roughness: pin.number(0.4, 'The strength of each layer beside the last.', { min: 0, max: 1 }),
  },
  state: { phase: pin.number() },
  tick({ seed, strength, position, rotation, frequency, octaves, roughness, state }, pose, frame) {
    sample.phase = state.phase = (state.phase + frequency * frame.dt) % NOISE_PERIOD;
    if (strength === 0) return;
    sample.seed = seed;
    sample.octaves = octaves;
    sample.roughness = roughness;
    const { shake, shakeAngles } = pose.extras;

    sampleNoise(sample, 0, wave);
    shakeAngles.x += wave.x * rotation.yaw * strength;
    shakeAngles.y += wave.y * rotation.pitch * strength;
    shakeAngles.z += wave.z * rotation.roll * strength;

    sampleNoise(sample, 1, wave);
    wave.x *= position.x * strength;
    wave.y *= position.y * strength;
    wave.z *= position.z * strength;
    shake.add(wave.applyQuaternion(pose.quaternion));
  },
});
