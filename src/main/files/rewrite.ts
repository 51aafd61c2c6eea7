// Changes a file's text so that it holds new data, and leaves all else as its author wrote it. jsonc-parser's `modify`
// would misplace comments when a list gains or loses an item.

import { parseTree, type Node } from 'jsonc-parser';
import { isRecord } from '../../../shared/errors.js';
import { same } from '../core/same.js';
import { align, findRenames } from './align.js';
import { formatValue } from './format.js';
import { blankLine, hasBreak, joinList, splitList, type ItemText, type ListText } from './list-text.js';
import { own, weave } from './merge.js';
import { readJson } from './read-json.js';

/** The keys of the objects whose own keys are names that a user chose. */
const NAMED = new Set(['cameras', 'patches', 'sequences', 'selections', 'params', 'variables']);

/** An item of the new list: its key if it has one, its value, and its index in the old list, or -1. */
interface Wanted {
  readonly key?: string;
  readonly value: unknown;
  readonly origin: number;
}

/**
 * Returns `text` changed to hold `data`. A comment moves with its item, and goes only when its item does. Keys stay in
 * the order that the text has them.
 * @param name The file's name, for errors.
 */
export function rewriteJson(text: string, data: unknown, name: string): string {
  if (text.startsWith('\uFEFF')) return `\uFEFF${rewriteJson(text.slice(1), data, name)}`;
  const before = readJson({ name, text });
  // Reading composes every string, so the data is compared as it will be read.
  const wanted = readJson({ name, text: formatValue(data, 0) });
  const root = parseTree(text, [], { allowTrailingComma: true })!;
  const body = new Rewriter(text, root).value(root, before, wanted);
  const result = text.slice(0, root.offset) + body + text.slice(root.offset + root.length);
  if (!same(readJson({ name, text: result }), wanted)) throw new Error(`${name}: its layout could not be kept`);
  return result;
}

class Rewriter {
  readonly #text: string;
  readonly #lineEnd: string;
  /** One level of indent. */
  readonly #unit: string;
  /** Whether the file is written with no spaces, as `JSON.stringify` writes. */
  readonly #isTight: boolean;

  constructor(text: string, root: Node) {
    this.#text = text;
    this.#lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    const first = root.children?.[0];
    this.#unit = (first && this.#indentAt(first.offset).slice(this.#indentAt(root.offset).length)) || '  ';
    this.#isTight = first !== undefined && !/":\s|[\r\n]/.test(text.slice(root.offset, root.offset + root.length));
  }

  /** The text for `node`, whose value is `before`, that gives it the value `after`. */
  value(node: Node, before: unknown, after: unknown, key = ''): string {
    const written = this.#text.slice(node.offset, node.offset + node.length);
    if (same(before, after)) return written;
    if (!/^(\[\s*\]|\{\s*\})$/.test(written)) {
      if (Array.isArray(before) && Array.isArray(after)) return this.#list(node, before, itemsOf(before, after));
      if (isRecord(before) && isRecord(after)) {
        const keys = node.children!.map((property) => keyOf(property));
        const values = keys.map((each) => before[each]);
        return this.#list(node, values, entriesOf(keys, before, after, NAMED.has(key)));
      }
    }
    const indent = this.#indentAt(node.offset);
    return this.#format(after, indent, indent.length + key.length + '"": '.length);
  }

  #list(node: Node, values: unknown[], wanted: Wanted[]): string {
    const list = splitList(this.#text, node);
    const newLine = this.#lineEnd + this.#indentAt(node.offset);
    const spaces = this.#spacesOf(list, newLine);
    const items = wanted.map(({ key, value, origin }, index): ItemText => {
      const old = list.items[origin];
      const space = index === 0 ? spaces.first : origin > 0 ? old.space : spaces.next;
      if (old) return { ...old, space, body: this.#item(node.children![origin], values[origin], value, key) };
      const indent = /[ \t]*$/.exec(hasBreak(space) ? space : newLine)![0];
      const label = key === undefined ? '' : JSON.stringify(key) + (this.#isTight ? ':' : ': ');
      const body = label + this.#format(value, indent, indent.length + label.length);
      return { heading: '', space, comments: '', body, beforeComma: '', trail: '' };
    });

    // The heading of a removed item passes to the next item that stays, or else to the end.
    const kept = new Map(wanted.map(({ origin }, index) => [origin, items[index]]));
    let headings = '';
    list.items.forEach(({ heading }, index) => {
      const item = kept.get(index);
      headings += heading;
      if (item) [item.heading, headings] = [headings, ''];
    });
    let { close } = list;
    if (headings) close = headings + (close.trim().length > 1 ? blankLine(close, newLine, '') : newLine + close.trim());
    const text = joinList({ ...list, items, close }, newLine, this.#unit);
    return text.slice(1, -1).trim() === '' ? text[0] + text.at(-1) : text;
  }

  /** The white space that the list has before its first item, and before a later one. */
  #spacesOf({ items }: ListText, newLine: string): { first: string; next: string } {
    const lastLine = (space: string): string => /(\r\n|\r|\n)?[ \t]*$/.exec(space)![0];
    if (items.length === 0) return { first: newLine + this.#unit, next: newLine + this.#unit };
    const first = items[0].heading ? lastLine(items[0].space) : items[0].space;
    if (items.length === 1) return { first, next: hasBreak(first) ? lastLine(first) : this.#isTight ? '' : ' ' };
    // Blank lines are copied only from a list that has them between all its items.
    const later = items.slice(1).map(({ heading, space }) => (heading ? lastLine(space) : space));
    return { first, next: later.reduce((a, b) => (b.length < a.length ? b : a)) };
  }

  #item(child: Node, before: unknown, after: unknown, key: string | undefined): string {
    if (key === undefined) return this.value(child, before, after);
    const [name, value] = child.children!;
    const label = keyOf(child) === key ? this.#text.slice(name.offset, name.offset + name.length) : JSON.stringify(key);
    return label + this.#text.slice(name.offset + name.length, value.offset) + this.value(value, before, after, key);
  }

  /** Writes a value that the file does not have, for a line with that indent and `lead` columns in use. */
  #format(value: unknown, indent: string, lead: number): string {
    if (this.#isTight) return JSON.stringify(value);
    const lines = formatValue(value, lead);
    return lines.replaceAll(/\n( *)/g, (_, spaces) => this.#lineEnd + indent + this.#unit.repeat(spaces.length / 2));
  }

  /** The indent of the line that `offset` is on. */
  #indentAt(offset: number): string {
    const start = this.#text.lastIndexOf(this.#lineEnd.at(-1)!, offset) + 1;
    return /^[ \t]*/.exec(this.#text.slice(start, offset))![0];
  }
}

const keyOf = (property: Node): string => (property.children![0].value as string).normalize();

function itemsOf(before: unknown[], after: unknown[]): Wanted[] {
  const isVector = before.length === after.length && after.every((item) => typeof item === 'number');
  const origins = isVector ? [...after.keys()] : align(before, after);
  return after.map((value, index) => ({ value, origin: origins[index] }));
}

function entriesOf(keys: string[], before: object, after: object, areNames: boolean): Wanted[] {
  const renames = areNames ? findRenames(before, after) : new Map<string, string>();
  const origins = new Map(keys.map((key, index) => [renames.get(key) ?? key, index]));
  const kept = [...origins.keys()].filter((key) => Object.hasOwn(after, key));
  return weave(kept, Object.keys(after)).map((key) => ({
    key,
    value: own(after, key),
    origin: origins.get(key) ?? -1,
  }));
}
