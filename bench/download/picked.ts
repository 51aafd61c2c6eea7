import { playFollowCamera } from './follow.ts';

await playFollowCamera(() => new Worker(new URL('./picked-worker.ts', import.meta.url), { type: 'module' }));
