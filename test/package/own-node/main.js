import { play } from './play.js';

await play({
  worker: () => new Worker(new URL('./camera-worker.js', import.meta.url), { type: 'module' }),
  inline: () => import('./camera-worker.js'),
});
