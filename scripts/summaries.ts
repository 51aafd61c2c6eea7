// Reads the doc comments of the nodes and transitions, for the generated reference, the editor and the schema.
import { readdirSync, readFileSync } from 'node:fs';

/** Each `export const` in a folder that has a doc comment. */
function documentedIn(folder: string): { name: string; summary: string; file: string }[] {
  const root = new URL(`../src/worker/${folder}/`, import.meta.url);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((file) => {
    const source = readFileSync(new URL(file, root), 'utf8');
    const comments = [...source.matchAll(/\/\*\*((?:(?!\*\/).)*)\*\/\nexport const (\w+)/gs)];
    return comments.map(([, text, name]) => ({ name, summary: text.replaceAll(/^ \* ?/gm, '').trim(), file }));
  });
}

/** The doc comment of each `export const` in a folder, by name. */
export function summariesIn(folder: string): Map<string, string> {
  return new Map(documentedIn(folder).map(({ name, summary }) => [name, summary]));
}

/** The subfolder that each of those lies in, by name. */
export function purposesIn(folder: string): Map<string, string> {
  return new Map(documentedIn(folder).map(({ name, file }) => [name, /^(\w+)[\\/]/.exec(file)?.[1] ?? folder]));
}
