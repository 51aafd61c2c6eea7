// Makes errors that point at a line and a column of a camera file.

import { parseTree, type Node } from 'jsonc-parser';

export interface FileText {
  readonly name: string;
  readonly text: string;
}

export interface FileError extends Error {
  readonly file: string;
  /** Lines and columns count from 1, as in an editor. */
  readonly line: number;
  readonly column: number;
}

/** One step into JSON: an object's key, or an array's index. */
export type Key = string | number;

interface Step {
  readonly key: Key;
  readonly value: unknown;
}

const LINE_BREAK = /\r\n|\r|\n/;

export function placeOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(LINE_BREAK);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

export function errorAt({ name, text }: FileText, offset: number, problem: string): FileError {
  const { line, column } = placeOf(text, offset);
  return Object.assign(new Error(`${name}:${line}:${column}: ${problem}`), { file: name, line, column });
}

/** Makes an error at the value that `keys` lead to, or at the nearest thing around it that the file has. */
export function errorAtKeys(file: FileText, keys: readonly Key[], problem: string): FileError {
  let node: Node | undefined = parseTree(file.text, [], { allowTrailingComma: true });
  let offset = node!.offset;
  for (const key of keys) {
    const inObject: boolean = node?.type === 'object';
    const child: Node | undefined = node?.children?.find(
      (each, i) => (inObject ? (each.children![0].value as string).normalize() : i) === key,
    );
    if (!child) break;
    offset = child.offset;
    node = inObject ? child.children![1] : child;
  }
  return errorAt(file, offset, problem);
}

/**
 * Follows an error's path, such as `cameras.chase.nodes[1]`, as far as `root` has it. A name may itself hold dots and
 * brackets, so the path is matched against the keys that exist, and the match that covers most of it wins.
 */
export function followPath(root: unknown, path: string): Step[] {
  const covered = (steps: Step[]): number => steps.reduce((length, { key }) => length + String(key).length + 1, 0);
  const follow = (parent: unknown, rest: string): Step[] => {
    if (typeof parent !== 'object' || parent === null) return [];
    const isList = Array.isArray(parent);
    let best: Step[] = [];
    for (const [key, value] of Object.entries(parent)) {
      const written = isList ? `[${key}]` : `.${key}`;
      const after = rest.slice(written.length);
      if (!rest.startsWith(written) || !/^($|\.|\[)/.test(after)) continue;
      const steps = [{ key: isList ? Number(key) : key, value }, ...follow(value, after)];
      if (covered(steps) > covered(best)) best = steps;
    }
    return best;
  };
  return follow(root, `.${path}`);
}
