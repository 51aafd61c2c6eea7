// Prints how far corrected poses, late by 0 to 2 frames, are from the inline transport's. An argument filters the scenes.

import { EXACT_SCENES, INEXACT_SCENES } from '../test/support/late/scenes.js';
import { metresOff, pixelsOff, playTwins, worst } from '../test/support/late/twins.js';

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

const jump = (frames) => worst(frames.slice(1), ({ error }, i) => error.distanceTo(frames[i].error));

function print(title, runs) {
  const frames = runs.flat();
  const sorted = frames.map(pixelsOff).toSorted((a, b) => a - b);
  const pixels = [sorted[Math.floor(sorted.length * 0.95)], sorted.at(-1), worst(runs, jump)];
  console.log(
    `| ${title} | ${pixels.map((each) => each.toFixed(1)).join(' | ')} | ${worst(frames, metresOff).toFixed(2)} |`,
  );
}

console.log('| Scene | Pixels, 95% | Pixels, worst | Pixels between frames | Metres, worst |\n|---|--:|--:|--:|--:|');
for (const [title, scene] of Object.entries({ ...EXACT_SCENES, ...INEXACT_SCENES })) {
  if (!title.includes(process.argv[2] ?? '')) continue;
  const runs = [];
  for (const seed of SEEDS) runs.push((await playTwins(scene, 'stand-in', seed)).frames);
  print(
    title,
    runs.map((frames) => frames.filter(({ unaware }) => !unaware)),
  );
  if (title.endsWith('between two chases')) print(`${title}, with the frames before its first pose`, runs);
}
