// Edits of selections and their rules. Each changes a draft in place, or throws.

import type { Transition } from '../../../../shared/definition.js';
import { checkValue, NO_TARGETS } from '../../../../shared/values.js';
import { round } from '../common/numbers.js';
import { addNamed, entryAt, type Entry, type Sections } from './directing-edits.js';

export type Volume = { min: unknown; max: unknown } | { center: unknown; radius: number };

export interface Rule extends Entry {
  priority?: number;
  when?: string | string[];
  volume?: Volume;
}

export interface Selection {
  context?: string;
  params?: Record<string, unknown>;
  transition?: Transition;
  state?: string | null;
  hysteresis?: number;
  minShotLength?: number;
  delay?: number;
  clearest?: boolean | { distance?: number; offset?: unknown; radius?: number };
  rules: Rule[];
}

export type VolumeKind = 'none' | 'box' | 'sphere';

/** Half the width of a new volume, in metres. */
const NEW_REACH = 3;

/** Adds a selection of one rule that always holds, and returns its name. */
export function addSelection(draft: Sections, camera: string): string {
  return addNamed(draft, 'selections', 'selection', { rules: [{ camera }] } satisfies Selection);
}

export function volumeKindOf({ volume }: Rule): VolumeKind {
  return volume === undefined ? 'none' : 'center' in volume ? 'sphere' : 'box';
}

/**
 * Gives a rule a box, a sphere or no volume. A volume that changes its shape keeps its centre and its greatest width.
 * @param around Where a new volume goes, as written.
 */
export function setVolumeKind({ rules }: Selection, index: number, kind: VolumeKind, around: readonly number[]): void {
  const rule = entryAt(rules, index);
  if (kind === volumeKindOf(rule)) return;
  const [middle, reach] = rule.volume ? measure(rule.volume) : [around, NEW_REACH];
  const place = (offset: number): number[] => middle.map((part) => round(part + offset, 2));
  if (kind === 'none') delete rule.volume;
  else rule.volume = kind === 'box' ? { min: place(-reach), max: place(reach) } : { center: place(0), radius: reach };
}

/** Reads a list of states with commas between. With none, the rule holds in every state. */
export function setStates({ rules }: Selection, index: number, text: string): void {
  const rule = entryAt(rules, index);
  const states = [...new Set(text.split(',').map((state) => state.trim()))].filter(Boolean);
  if (states.length === 0) delete rule.when;
  else rule.when = states.length === 1 ? states[0] : states;
}

export function statesOf({ when = [] }: Rule): string {
  return [when].flat().join(', ');
}

function measure(volume: Volume): [middle: number[], reach: number] {
  if ('center' in volume) return [pointOf(volume.center), volume.radius];
  const [min, max] = [pointOf(volume.min), pointOf(volume.max)];
  const widest = Math.max(...min.map((low, i) => max[i] - low));
  return [min.map((low, i) => (low + max[i]) / 2), Number((widest / 2).toPrecision(6))];
}

function pointOf(value: unknown): number[] {
  return checkValue({ type: 'point' }, value, 'volume', NO_TARGETS) as number[];
}
