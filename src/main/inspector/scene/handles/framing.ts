// The framing zones of a definition, and what dragging them writes. The screen runs from -1 to 1, with y up.

import { partsOf, round } from '../../common/numbers.js';
import type { Draft } from '../../document/camera-document.js';
import type { Pair } from '../../model/types.js';
import type { Input, WrittenNode } from './inputs.js';

export type ZonePart = 'center' | 'dead' | 'soft';

/** A place on the screen, with the half sizes of the zones about it. */
export interface Framing {
  readonly node: string;
  /** What the place is called. */
  readonly label: string;
  readonly center: Pair;
  readonly dead: Pair | null;
  readonly soft: Pair | null;
  /** The parts that can be set, whether or not they have a value yet. */
  readonly set: Partial<Record<ZonePart, (draft: Draft, to: Pair) => void>>;
}

const DIGITS = 2;
/** A zone this wide covers the screen from any place on it. */
const WIDEST = 2;

const pairOf = (written: unknown): Pair => partsOf(written, 2) as Pair;

/** Returns what writes a pair within bounds. A part that has not moved stays as it is. */
function setter({ value, write }: Input<Pair>, low: Pair, high: Pair): Framing['set']['center'] {
  const fit = (part: number, i: number): number =>
    part === value?.[i] ? part : Math.min(Math.max(round(part, DIGITS), low[i]), high[i]);
  return write && ((draft, to) => write(draft, to.map(fit)));
}

export function framingsOf(nodes: readonly WrittenNode[]): Framing[] {
  return nodes.flatMap((node) => {
    const place = (name: string, label: string): Framing[] => {
      const input = node.input(name, pairOf);
      const center = setter(input, [-1, -1], [1, 1]);
      if (!center) return [];
      return [{ node: node.key, label, center: input.value ?? [0, 0], dead: null, soft: null, set: { center } }];
    };
    if (node.type !== 'compose' && node.type !== 'shot') return [];
    const first = place('screen', 'Screen position');
    if (node.type === 'shot')
      return node.step.other === undefined ? first : [...first, ...place('otherScreen', 'Second screen position')];

    // The dead zone stays inside the soft one.
    const [dead, soft] = [node.input('deadZone', pairOf), node.input('softZone', pairOf)];
    const set = {
      dead: setter(dead, [0, 0], soft.value ?? [WIDEST, WIDEST]),
      soft: setter(soft, dead.value ?? [0, 0], [WIDEST, WIDEST]),
    };
    return first.map((each) => ({
      ...each,
      dead: dead.value ?? null,
      soft: soft.value ?? null,
      set: { ...each.set, ...set },
    }));
  });
}
