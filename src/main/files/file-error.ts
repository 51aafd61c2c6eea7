import { parseTree, type Node } from 'jsonc-parser';

export interface FileText {
  readonly name: string;
  readonly text: string;
}

export interface FileError extends Error {
  readonly file: string;
  /** From 1, as editors count. */
  readonly line: number;
  readonly column: number;
}

export type Key = string | number;

const LINE_BREAK = /\r\n|\r|\n/;

export function placeOf(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split(LINE_BREAK);
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

export function errorAt({ name, text }: FileText, offset: number, problem: string): FileError {
  const { line, column } = placeOf(text, offset);
  return Object.assign(new Error(`${name}:${line}:${column}: ${problem}`), { file: name, line, column });
}

/** An error at the last of `keys` that the file has. */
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
 * Follows the path at the start of a message, such as `cameras.chase.nodes[1]: ...`, for as long as `root` has it.
 * A name may hold dots and brackets itself, so the path is read against the data.
 */
export function followPath(root: unknown, message: string): { key: Key; value: unknown }[] {
  const follow = (parent: unknown, rest: string): { key: Key; value: unknown }[] => {
    if (typeof parent !== 'object' || parent === null) return [];
    const isList = Array.isArray(parent);
    let best: { key: Key; value: unknown }[] = [];
    for (const [key, value] of Object.entries(parent)) {
      const step = isList ? `[${key}]` : `.${key}`;
      if (!rest.startsWith(step) || !/^(\.|\[|: )/.test(rest.slice(step.length))) continue;
      const steps = [{ key: isList ? Number(key) : key, value }, ...follow(value, rest.slice(step.length))];
      if (spelt(steps) > spelt(best)) best = steps;
    }
    return best;
  };
  return follow(root, `.${message}`);
}

function spelt(steps: { key: Key }[]): number {
  return steps.reduce((length, { key }) => length + String(key).length + 1, 0);
}
