import { playFollowCamera } from './follow.ts';

await playFollowCamera();
