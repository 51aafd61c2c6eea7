import { play } from './play.js';

await play({ transport: 'inline', inline: () => import('./camera-worker.js') });
