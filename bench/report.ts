// Sets the benchmark's results as tables of text.
import type { Row, Table } from './protocol.ts';
import { median } from './statistics.ts';

const ALLOCATORS_SHOWN = 12;

const figure = (value: number): string => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
const spread = (values: number[]): string =>
  values.length > 1 ? `${figure(Math.min(...values))}-${figure(Math.max(...values))}` : '';

function cells({ label, unit, rounds, peer, mark }: Row): string[] {
  const ratios = peer && rounds.map((value, round) => value / peer[round]);
  const judged = median(ratios ?? rounds);
  return [
    label,
    `${figure(median(rounds))} ${unit}`,
    spread(rounds),
    ratios ? figure(judged) : '',
    ratios ? spread(ratios) : '',
    mark === undefined ? '' : `≤ ${mark}${ratios ? '' : ` ${unit}`}`,
    mark === undefined ? '' : judged <= mark ? 'met' : 'MISSED',
  ];
}

function allocatorLines({ label, allocators = [] }: Row): string[] {
  const lines = allocators
    .toSorted((a, b) => b.bytes - a.bytes)
    .slice(0, ALLOCATORS_SHOWN)
    .map(({ stack, bytes }) => `${figure(bytes).padStart(9)} B  ${stack.join(' < ')}`);
  return lines.length > 0 ? ['', label, ...lines] : [];
}

/** Returns a line for each row. The first column is set to the left, and the others to the right. */
export function alignColumns(grid: string[][]): string[] {
  const widths = grid[0].map((_, column) => Math.max(...grid.map((line) => line[column].length)));
  return grid.map((line) =>
    line
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column])))
      .join('  ')
      .trimEnd(),
  );
}

/** Each figure is the median of the rounds, beside their range. A ratio is taken within each round. */
export function formatTable({ title, rows, note }: Table, withAllocators: boolean): string {
  const grid = [['', 'median', 'range', 'of peer', 'range', 'mark', ''], ...rows.map(cells)];
  const lines = alignColumns(grid);
  return [title, ...lines, ...(note ? [note] : []), ...(withAllocators ? rows.flatMap(allocatorLines) : [])].join('\n');
}
