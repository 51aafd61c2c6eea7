import { blendScene, camera, chase, circle, tripod } from '../kit.js';
import type { Scenes } from '../scene.js';

export default {
  linear: blendScene('At constant speed, so it starts and stops with a jolt.', { type: 'linear', duration: 2 }),
  ease: blendScene('Speeds up to halfway, then slows down.', { type: 'ease', duration: 2, exponent: 2 }),
  cubic: blendScene('Slower than ease at the ends, and faster in the middle.', { type: 'cubic', duration: 2 }),
  smooth: blendScene('No jump in speed at either end.', { type: 'smooth', duration: 2 }),
  smoother: blendScene('No jump in speed or acceleration at either end.', { type: 'smoother', duration: 2 }),
  inertialized: blendScene(
    'The camera keeps the speed that it had, and curves away to the new shot.',
    { type: 'inertialized', duration: 2 },
    { cameras: { chase: camera(...chase()), high: camera(...tripod([-6, 6, 10])) }, actors: { hero: circle(5) } },
  ),
} satisfies Scenes;
