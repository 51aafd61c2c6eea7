import type { Table } from './protocol.ts';
import { median } from './statistics.ts';

const [WIDTH, LEFT, RIGHT, TOP, PITCH, BAR] = [760, 250, 60, 56, 28, 16];
/** A row this many times the first would flatten the others. */
const OFF_THE_CHART = 10;

/** One bar for each row of a table of times, with its range. Rows that say the same figure twice are drawn once. */
export function chartOf({ title, rows }: Table): string {
  const first = median(rows[0].rounds);
  const shown = rows.filter(
    ({ rounds }, i) =>
      median(rounds) < OFF_THE_CHART * first && rows.findIndex((row) => row.rounds.join() === rounds.join()) === i,
  );
  const scale = (WIDTH - LEFT - RIGHT) / Math.max(...shown.flatMap(({ rounds }) => rounds));
  const x = (value: number): string => (LEFT + value * scale).toFixed(1);
  const bottom = TOP + shown.length * PITCH;
  const bars = shown.map(({ label, rounds, unit }, i) => {
    const [y, value, most] = [TOP + (i + 0.5) * PITCH, median(rounds), Math.max(...rounds)];
    const colour = /^(shared|message|inline)/.test(label)
      ? '#2f6fde'
      : label.startsWith('bare')
        ? '#c3c8d0'
        : '#7d8694';
    return [
      `<text x="${LEFT - 10}" y="${y + 4}" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" y="${y - BAR / 2}" width="${(value * scale).toFixed(1)}" height="${BAR}" fill="${colour}"/>`,
      `<path d="M${x(Math.min(...rounds))} ${y}H${x(most)}" stroke="#1c2026"/>`,
      `<text x="${x(most)}" dx="6" y="${y + 4}">${value.toFixed(0)} ${unit}</text>`,
    ].join('\n');
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 16}" font-family="system-ui, sans-serif" font-size="13" fill="#1c2026">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="28" font-size="15" font-weight="600">${title[0].toUpperCase()}${title.slice(1)}</text>
${bars.join('\n')}
<path d="M${x(first)} ${TOP - 4}V${bottom + 4}" stroke="#d9480f" stroke-dasharray="4 3"/>
</svg>
`;
}
