// `npm run bench -- feel`: plays the colliding presets and camera-controls through the same scenes, and prints the verdicts.
import type { Object3D, Vector3Like } from 'three';
import { loadLevel } from './gltf.ts';
import { type Options, parseOptions, SCENE_SECONDS, USAGE } from './options.ts';
import { framesAround, play } from './play.ts';
import { PRESETS } from './presets.ts';
import { groundOf, type Scene, type SceneMaker } from './scene.ts';
import { formatResults, type Result } from './summary.ts';
import { CELL } from './walkable.ts';

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Loads a level and says what floor was found in it, so that a wrong scale or a closed door shows. */
async function openLevel(path: string, start?: Vector3Like): Promise<Object3D> {
  const level = await loadLevel(path);
  const { cells } = groundOf(level, start).floor;
  const heights = cells.map(({ position }) => position.y).toSorted((a, b) => a - b);
  const [low, high] = [heights[0], heights.at(-1)!].map((y) => y.toFixed(1));
  console.log(
    `${path}: the hero can reach ${Math.round(cells.length * CELL ** 2)} m² of floor, at y ${low} to ${high}.`,
  );
  return level;
}

async function playAll({ minutes, seed: firstSeed, presets, rates }: Options, level?: Object3D): Promise<Result[]> {
  const results = presets.flatMap((preset) =>
    (PRESETS[preset].peer ? [false, true] : [false]).flatMap((peer) =>
      rates.map((fps): Result => ({ preset, peer, fps, verdicts: new Map() })),
    ),
  );
  for (let played = 0, seed = firstSeed; played < minutes * 60; played += SCENE_SECONDS, seed++) {
    const seconds = Math.min(SCENE_SECONDS, minutes * 60 - played);
    const scenes = new Map<SceneMaker, Scene>();
    for (const { preset, peer, fps, verdicts } of results) {
      if (process.stderr.isTTY) process.stderr.write(`Seed ${seed}, ${preset}, ${fps} fps\x1b[K\r`);
      const make = PRESETS[preset].scene;
      if (!scenes.has(make)) scenes.set(make, make(seed, seconds, level));
      verdicts.set(seed, await play({ preset, peer, seed, fps, seconds, scene: scenes.get(make) }));
    }
  }
  if (process.stderr.isTTY) process.stderr.write('\x1b[K');
  return results;
}

async function report(options: Options, level?: Object3D): Promise<string> {
  const { minutes, seed, presets, rates, around } = options;
  if (around !== undefined) {
    return framesAround({ preset: presets[0], seed, fps: rates[0], seconds: SCENE_SECONDS, level }, around);
  }
  const table = formatResults(await playAll(options, level));
  return `feel: ${minutes} min of random play in each row, from seed ${seed}\n${table}`;
}

/** Returns the exit code, which is 1 for a mistake in the arguments or the file. A camera's faults leave it at 0. */
export async function feel(args: string[]): Promise<number> {
  let options: Options | undefined;
  let level: Object3D | undefined;
  try {
    options = parseOptions(args);
    if (options.level !== undefined && !options.help) level = await openLevel(options.level, options.start);
  } catch (error) {
    console.error(options ? `Cannot play "${options.level}". ${messageOf(error)}` : `${messageOf(error)}\n${USAGE}`);
    return 1;
  }
  console.log(options.help ? USAGE : await report(options, level));
  return 0;
}
