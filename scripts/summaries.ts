// Reads the doc comments of the nodes and transitions, for the generated reference and the schema.
import { readdirSync, readFileSync } from 'node:fs';

/** The doc comment of each `export const` in a folder, by name. */
export function summariesIn(folder: string): Map<string, string> {
  const root = new URL(`../src/worker/${folder}/`, import.meta.url);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  const source = files.map((file) => readFileSync(new URL(file, root), 'utf8')).join('\n');
  const comments = [...source.matchAll(/\/\*\*((?:(?!\*\/).)*)\*\/\nexport const (\w+)/gs)];
  return new Map(comments.map(([, text, name]) => [name, text.replaceAll(/^ \* ?/gm, '').trim()]));
}
