// The command line of `npm run bench -- feel`.
import { parseArgs } from 'node:util';
import type { Vector3Like } from 'three';
import { type PresetName, PRESETS } from './presets.ts';

/** Seconds of play in each scene. Each further scene takes the next seed. */
export const SCENE_SECONDS = 60;

const NAMES = Object.keys(PRESETS) as PresetName[];

export const USAGE = `Usage: npm run bench -- feel [option ...]
  --minutes N    Play this long for each camera and frame rate (default: 2). Each minute takes the next seed.
  --seed N       The first seed (default: 1).
  --preset NAME  Play only one of ${NAMES.join(', ')}.
  --fps N        Play only at this frame rate (default: 30, 60 and 144).
  --level FILE   Play the presets that go on foot in this .glb or .gltf file, which is in metres with Y up.
  --start=X,Y,Z  Play on the floor that is joined to this place in the level (default: its main floor).
  --around N     Print the frames round frame N of the first seed. It needs --preset and --fps.
  --help         Print this.`;

export interface Options {
  minutes: number;
  seed: number;
  presets: PresetName[];
  rates: number[];
  level?: string;
  start?: Vector3Like;
  around?: number;
  help: boolean;
}

function numberIn(name: string, text: string, low: number, high: number, kind = 'whole number'): number {
  const value = text.trim() === '' ? NaN : Number(text);
  if (value >= low && value <= high && (kind === 'number' || Number.isInteger(value))) return value;
  throw new Error(`--${name} must be a ${kind} from ${low} to ${high}, not "${text}".`);
}

function pointIn(text: string): Vector3Like {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  if (numbers.length !== 3 || !numbers.every(Number.isFinite)) throw new Error(`--start must be x,y,z, not "${text}".`);
  const [x, y, z] = numbers;
  return { x, y, z };
}

function presetsFor(name: string | undefined, hasLevel: boolean): PresetName[] {
  const playable = NAMES.filter((each) => !hasLevel || PRESETS[each].takesLevel);
  if (name === undefined) return playable;
  const preset = NAMES.find((each) => each === name);
  if (!preset) throw new Error(`"${name}" is not a preset that is judged.`);
  if (!playable.includes(preset)) throw new Error(`${name} plays only in its own levels, so it takes no --level.`);
  return [preset];
}

/** Throws a sentence that says what is wrong with the arguments. */
export function parseOptions(args: string[]): Options {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: {
      minutes: text,
      seed: text,
      preset: text,
      fps: text,
      level: text,
      start: text,
      around: text,
      help: { type: 'boolean' },
    },
  });
  const { minutes = '2', seed = '1', preset, fps, level, start, around, help = false } = values;
  const rates = fps === undefined ? [30, 60, 144] : [numberIn('fps', fps, 10, 1000)];
  if (start !== undefined && level === undefined) throw new Error('--start needs --level.');
  if (around !== undefined && (preset === undefined || fps === undefined)) {
    throw new Error('--around needs --preset and --fps.');
  }
  return {
    minutes: numberIn('minutes', minutes, 0.01, 6000, 'number'),
    seed: numberIn('seed', seed, 0, 1e9),
    presets: presetsFor(preset, level !== undefined),
    rates,
    level,
    start: start === undefined ? undefined : pointIn(start),
    around: around === undefined ? undefined : numberIn('around', around, 0, SCENE_SECONDS * rates[0]),
    help,
  };
}
