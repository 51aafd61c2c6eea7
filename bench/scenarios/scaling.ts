import { dollygrip, type Extras } from '../contestants/dollygrip.ts';
import { timeHotLoop } from '../page/timing.ts';
import type { Row, Table } from '../protocol.ts';

/** What grows, the small job, the large one, and the most that the large may cost. A service has at most 8 views. */
const PAIRS: [string, Extras, Extras, number][] = [
  ['13 and 130 nodes', { triangles: 0, nodes: 13 }, { triangles: 0, nodes: 130 }, 11],
  ['3 and 30 blends', { blend: 'smooth', count: 4 }, { blend: 'smooth', count: 31 }, 11],
  ['10 and 100 targets', { group: 10 }, { group: 100 }, 11],
  ['1 and 8 views', {}, { views: 8 }, 8.8],
  ['0 and 4,000 unused targets', {}, { idle: 4000 }, 1.05],
];

export default async function scaling(): Promise<Table> {
  const rows: Row[] = [];
  for (const [label, few, many, mark] of PAIRS) {
    const contestants = { small: await dollygrip('inline', few), large: await dollygrip('inline', many) };
    const { small, large } = await timeHotLoop(contestants, 4);
    rows.push({ label, unit: 'µs', rounds: large, peer: small, mark });
  }
  return { title: "both threads' work for a frame, inline in a hot loop", rows, note: 'The peer is the smaller job.' };
}
