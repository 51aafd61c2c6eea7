// The options of `createCameraInput`, with their defaults and their checks.

import { checkFlag, checkKeys, checkList, mismatch, own, unknownName } from '../../../shared/errors.js';
import { type Bindings, checkBindings, type InputBindings, resolveBindings, type Scheme, SCHEMES } from './bindings.js';

/** A part of an element, in fractions of it from the top left. */
export type Region = readonly [left: number, top: number, width: number, height: number];

export interface CameraInputOptions {
  /** Chooses the bindings. `'look'` by default. */
  scheme?: Scheme;
  /** Replaces the scheme's bindings, action by action. */
  bindings?: InputBindings;
  /** Scales every turn but a twist. 1 by default. */
  sensitivity?: number;
  /** The turn for each count of a locked mouse. 0.1 by default. */
  degreesPerCount?: number;
  /** The turn for each CSS pixel of a drag. 0.25 by default. */
  degreesPerPixel?: number;
  /** The factor for each notch of the wheel, or 100 pixels of scrolling. 1.15 by default. */
  zoomPerNotch?: number;
  /** The turn rate of a key, or of a stick at full tilt. 180 by default. */
  degreesPerSecond?: number;
  /** The pan rate of a key or a stick, in half heights of the view. 2 by default. */
  panPerSecond?: number;
  /** The factor for each second of a key or a trigger. 3 by default; in `'fly'`, as fast as a pan. */
  zoomPerSecond?: number;
  /** How many times as fast held pans and zooms are while a `boost` control is down. 4 by default. */
  boostFactor?: number;
  /** Swaps turning left and right. False by default. */
  invertX?: boolean;
  /** Swaps turning up and down. False by default. */
  invertY?: boolean;
  /** Swaps the wheel's zoom in and out. False by default. */
  invertZoom?: boolean;
  /** The share of a stick's or a trigger's travel that does nothing. 0.15 by default. */
  deadZone?: number;
  /** The power that a stick's tilt is raised to; above 1 gives finer aim. 1 by default. */
  stickCurve?: number;
  /** Whether a click locks the pointer. By default, only in the `'look'` scheme. */
  pointerLock?: boolean;
  /** Asks for a locked mouse without the system's acceleration, where the browser can. False by default. */
  rawMouse?: boolean;
  /** Whether to read the mouse, the wheel and touch. True by default. */
  pointer?: boolean;
  /** Whether to read keys; `'focus'` only while the element has the focus. True by default. */
  keyboard?: boolean | 'focus';
  /** A pad's index, true for every pad, or false for none. True by default. */
  gamepad?: number | boolean;
  /** Whether a pad that has no standard mapping is read too, as if it had. False by default. */
  unmappedPads?: boolean;
  /** The view's part of the element, in fractions of it from the top left. All of it by default. */
  region?: Region;
}

/** Every option as it stands, with defaults filled in and the scheme's bindings resolved. */
export type Settings = Readonly<Required<CameraInputOptions> & { bindings: Bindings }>;

const DEFAULTS: Required<CameraInputOptions> = {
  scheme: 'look',
  bindings: {},
  sensitivity: 1,
  degreesPerCount: 0.1,
  degreesPerPixel: 0.25,
  zoomPerNotch: 1.15,
  degreesPerSecond: 180,
  panPerSecond: 2,
  zoomPerSecond: 3,
  boostFactor: 4,
  invertX: false,
  invertY: false,
  invertZoom: false,
  deadZone: 0.15,
  stickCurve: 1,
  pointerLock: true,
  rawMouse: false,
  pointer: true,
  keyboard: true,
  gamepad: true,
  unmappedPads: false,
  region: [0, 0, 1, 1],
};

/** The largest value of any number among the options, which keeps every product of them finite. */
export const MAX_NUMBER = 1e6;
/** The smallest width or height of a region, as a fraction of the element. */
const MIN_REGION = 1e-6;

/** Numbers that are not listed here run from 0 to `MAX_NUMBER`. */
const RANGES: Record<string, [least: number, most: number] | undefined> = {
  zoomPerNotch: [1, MAX_NUMBER],
  zoomPerSecond: [1, MAX_NUMBER],
  deadZone: [0, 0.99],
  stickCurve: [0.1, 10],
};

/** Checks `changes`, and returns a copy of `given` with them. One that is `undefined` goes back to its default. */
export function mergeOptions(given: CameraInputOptions, changes: unknown, path: string): CameraInputOptions {
  const merged: Record<string, unknown> = { ...given };
  for (const [name, value] of Object.entries(checkKeys(changes, Object.keys(DEFAULTS), path, 'no such option'))) {
    if (value === undefined) delete merged[name];
    else if (name === 'bindings') merged[name] = { ...given.bindings, ...checkBindings(value, `${path}.${name}`) };
    else merged[name] = checkOption(name as keyof Settings, value, `${path}.${name}`);
  }
  return merged;
}

export function resolveOptions(given: CameraInputOptions): Settings {
  const { scheme = DEFAULTS.scheme, bindings = {}, panPerSecond = DEFAULTS.panPerSecond } = given;
  const usual = { ...DEFAULTS, pointerLock: scheme === 'look' };
  // A `fly` node goes ahead by the zoom's logarithm, so this makes it as fast as it goes sideways.
  if (scheme === 'fly') usual.zoomPerSecond = Math.min(Math.exp(panPerSecond), MAX_NUMBER);
  return Object.freeze({ ...usual, ...given, bindings: resolveBindings(SCHEMES[scheme], bindings) });
}

function checkOption(name: keyof Settings, value: unknown, path: string): unknown {
  if (name === 'scheme') {
    return own(SCHEMES, value) ? value : unknownName(path, 'no such scheme', value, Object.keys(SCHEMES));
  }
  if (name === 'keyboard') {
    return typeof value === 'boolean' || value === 'focus' ? value : mismatch(path, 'true, false or "focus"', value);
  }
  if (name === 'gamepad') {
    const isIndex = Number.isInteger(value) && (value as number) >= 0;
    return isIndex || typeof value === 'boolean' ? value : mismatch(path, "a pad's index, true or false", value);
  }
  if (name === 'region') return checkRegion(value, path);
  if (typeof DEFAULTS[name] === 'boolean') return checkFlag(value, path);
  const [least, most] = RANGES[name] ?? [0, MAX_NUMBER];
  return isBetween(value, least, most) ? value : mismatch(path, `a number from ${least} to ${most}`, value);
}

export function checkRegion(value: unknown, path: string): readonly unknown[] {
  const region = checkList(value, path);
  const fits = region.length === 4 && region.every((each, i) => isBetween(each, i < 2 ? 0 : MIN_REGION, 1));
  return fits ? Object.freeze(region) : mismatch(path, 'left, top, width and height, as fractions', value);
}

function isBetween(value: unknown, least: number, most: number): boolean {
  return typeof value === 'number' && value >= least && value <= most;
}
