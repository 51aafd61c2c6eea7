// Writes camera files in a layout that people can read and compare, with one node, shot or rule to a line.

import { checkRecord, isRecord, mismatch } from '../../../shared/errors.js';
import { copyPlainData } from '../core/plain-data.js';
import { FORMAT, SECTIONS, versionFor } from './file-format.js';

const COLUMNS = 120;

type Savable = { readonly [Key in (typeof SECTIONS)[number]]?: unknown } & { readonly $schema?: string };

/**
 * Writes the definitions among a service's options as the text of a file, with a node to a line where it fits.
 * `parseCameraFile` gives back the same numbers, bit for bit.
 */
export function formatCameraFile(options: Savable): string {
  checkRecord(options, 'formatCameraFile');
  const file: Record<string, unknown> = { $schema: options.$schema, format: FORMAT, version: undefined };
  for (const key of SECTIONS) file[key] = copyPlainData(options[key] ?? undefined, key);
  file.cameras ??= {};
  file.version = versionFor(file);
  return `${write(file, '', '', 0).text}\n`;
}

/** Writes one value in the same layout, for a line that holds `lead` columns already. */
export function formatValue(value: unknown, lead: number): string {
  return write(value, 'value', '', lead).text;
}

/**
 * Writes a value on one line if it fits, and otherwise one item to a line, in which case the result is `broken`.
 * @param lead The number of columns that its line holds already.
 */
function write(value: unknown, path: string, indent: string, lead: number): { text: string; broken?: boolean } {
  const isList = Array.isArray(value);
  if (!isList && !isRecord(value)) {
    if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) {
      mismatch(path, 'a value that JSON can hold', value);
    }
    return { text: Object.is(value, -0) ? '-0' : JSON.stringify(value) };
  }
  const inner = `${indent}  `;
  const entries = Object.entries(value).filter(([, item]) => isList || item !== undefined);
  const items = entries.map(([key, item]) => {
    const label = isList ? '' : `${JSON.stringify(key)}: `;
    const at = isList ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    const { text, broken } = write(item, at, inner, inner.length + label.length);
    return { text: label + text, broken };
  });
  const [open, close] = isList ? '[]' : '{}';
  if (items.length === 0) return { text: open + close };
  const texts = items.map(({ text }) => text);
  const line = isList ? `[${texts.join(', ')}]` : `{ ${texts.join(', ')} }`;
  const isSteps = isList && value.some((item) => isRecord(item) && ('node' in item || 'camera' in item));
  if (path && !isSteps && !items.some(({ broken }) => broken) && lead + line.length < COLUMNS) return { text: line };
  return { text: `${open}\n${inner}${texts.join(`,\n${inner}`)}\n${indent}${close}`, broken: true };
}
