// `npm run bench -- growth`: how costs grow with a streaming world, a long recording and a long path. It runs in Node.
import type { Table } from '../protocol.ts';
import { formatTable } from '../report.ts';
import { colliders } from './colliders.ts';
import { paths } from './paths.ts';
import { hour, recordings } from './recordings.ts';

const PARTS: Record<string, () => Promise<Table>> = { colliders, recordings, paths, hour };

/** Returns the exit code. */
export async function growth(names: string[]): Promise<number> {
  if (!names.every((name) => Object.hasOwn(PARTS, name))) {
    console.error(
      `Usage: npm run bench -- growth [part ...]\n  Parts  ${Object.keys(PARTS).join(', ')} (default: all)`,
    );
    return 1;
  }
  for (const name of names.length > 0 ? names : Object.keys(PARTS))
    console.log(`\n${name}: ${formatTable(await PARTS[name](), false)}`);
  return 0;
}
