// Arranges a graph as cards, and writes pins' values briefly enough to fit on them.

import type { Graph, GraphNode, GraphPin } from '../model/types.js';

/** A box in the graph: a node, or the camera's parameters, variables or transitions. */
export interface Card extends Pick<GraphNode, 'key' | 'inputs' | 'outputs'> {
  readonly title: string;
  /** For a node, its place in the order, from 1. */
  readonly order?: number;
  readonly id?: string;
  /** The parents that hold it, or `onStart`. It is undefined for a node directly in the camera's `nodes`. */
  readonly where?: string;
}

/** A camera's `enter` and `exit`, as pins, so that they get controls as inputs do. */
export const TRANSITIONS: readonly GraphPin[] = [
  { name: 'enter', doc: 'How this camera comes in, such as {"type": "smooth", "duration": 0.5}, or "cut".' },
  { name: 'exit', doc: 'How this camera is left. It wins over the next camera’s enter.' },
].map((pin) => ({ ...pin, key: pin.name, type: 'transition' as GraphPin['type'], tunable: true }));

export function cardsOf({ nodes, params, variables }: Graph): Card[] {
  const byKey = new Map(nodes.map((node) => [node.key, node]));
  const titleOf = (node: GraphNode): string =>
    node.type === 'child' ? `child ${Number(/(\d+)\]$/.exec(node.key)?.[1]) + 1}` : node.type;
  const whereOf = (node: GraphNode): string | undefined => {
    const parent = byKey.get(node.parent ?? '');
    if (!parent) return node.onStart ? 'onStart' : undefined;
    return [whereOf(parent), parent.id ?? titleOf(parent)].filter(Boolean).join(' › ');
  };
  const asides = Object.entries({ params, variables }).filter(([, pins]) => pins.length > 0);
  return [
    ...asides.map(([key, outputs]) => ({ key, title: key, inputs: [], outputs })),
    ...nodes.map((node, i) => ({ ...node, title: titleOf(node), order: i + 1, where: whereOf(node) })),
  ];
}

/** Returns the key that an edit of this pin changes. For an input that a parameter feeds, that is the parameter's. */
export function editedKey(pin: GraphPin): string {
  return pin.source === 'param' && pin.from ? pin.from : pin.key;
}

const short = (value: number, digits: number): string =>
  String(Number(value.toFixed(Math.max(0, digits - String(Math.trunc(Math.abs(value))).length))));

/** Writes a value in a few characters. */
export function brief({ type }: GraphPin, value: unknown): string {
  if (value === undefined || value === null) return '–';
  if (type === 'target') return (value as number) > 0 ? 'tracked' : 'none';
  if (typeof value === 'number') return short(value, 4);
  if (typeof value !== 'object') return `${value as string}`;
  const list = (Array.isArray(value) ? value : (value as { points: unknown[] }).points) ?? [];
  if (type === 'targets') return `${list.length} tracked`;
  if (type === 'curve' || type === 'path') return `${list.length} points`;
  return list.map((part) => short(part as number, 3)).join(' ');
}
