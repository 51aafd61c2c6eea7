// Reads a camera file, checks its header, and marks its definitions so that later errors can be traced back to it.

import {
  checkRecord,
  describe,
  fail,
  isRecord,
  messageOf,
  mismatch,
  pathOf,
  unknownName,
} from '../../../shared/errors.js';
import { LIMITS } from '../../../shared/limits.js';
import { errorAt, errorAtKeys, followPath, type FileText, type Key } from './file-error.js';
import { FORMAT, SECTIONS, VERSION, type CameraFile } from './file-format.js';
import { readJson } from './read-json.js';
import { SOURCE, type Source } from '../core/source.js';

const KEYS = ['$schema', 'format', 'version', ...SECTIONS];

type Content = string | ArrayBuffer | ArrayBufferView;

/**
 * Reads a definition file, given as text or as UTF-8 bytes, into options for `createCameraService`. An error names the
 * file, the line and the column, and so does the service's for a mistake in one of these definitions.
 */
export function parseCameraFile(content: Content, name = 'camera file'): CameraFile {
  const file = { name, text: textOf(content, name) };
  const root = readJson(file);
  let definitions: CameraFile;
  try {
    definitions = sectionsOf(root);
  } catch (error) {
    // These mistakes are all in keys at the top level, so the path is one key.
    throw errorAtKeys(file, [pathOf(error) ?? ''], messageOf(error));
  }
  mark(definitions, file);
  return definitions;
}

/** Decodes a file's content, and refuses one that is too large or is not UTF-8. */
export function textOf(content: Content, name: string): string {
  const isText = typeof content === 'string';
  if (!isText && typeof content?.byteLength !== 'number') mismatch('parseCameraFile', 'text or bytes', content);
  const refuse = (problem: string): Error => errorAt({ name, text: '' }, 0, problem);
  const bytes = isText ? new TextEncoder().encode(content) : content;
  if (bytes.byteLength > LIMITS.definitionBytes) {
    throw refuse(`the file has ${bytes.byteLength.toLocaleString('en')} bytes, which is past the limit of 8 MB`);
  }
  try {
    // This also drops a byte-order mark.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw refuse('this is not UTF-8 text; save the file as UTF-8');
  }
}

function sectionsOf(root: unknown): CameraFile {
  if (!isRecord(root)) throw new Error(`a camera file holds an object, not ${describe(root)}`);
  const { format, version } = root;
  if (format === undefined) fail('format', `a camera file needs "format": "${FORMAT}" and "version": ${VERSION}`);
  if (format !== FORMAT) fail('format', `this is not a camera file: expected "${FORMAT}", got ${describe(format)}`);
  // The version is checked before the keys, since a newer version may have more of them.
  if (Number.isInteger(version) && (version as number) > VERSION) {
    fail('version', `this dollygrip reads up to version ${VERSION}, not ${describe(version)}; update it`);
  }
  const unknown = Object.keys(root).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) unknownName(unknown, 'a camera file has no such key', unknown, KEYS);
  if (version !== 1 && version !== VERSION) mismatch('version', `the number 1 or ${VERSION}`, version);
  checkRecord(root.cameras, 'cameras');
  const given = SECTIONS.filter((key) => key in root);
  for (const key of given) if (root[key] === null) fail(key, 'leave this out, in place of null');
  return Object.fromEntries(given.map((key) => [key, root[key]])) as CameraFile;
}

/**
 * Marks each section, and each entry in it, with the file that it came from. Entries have their own marks because a
 * game may pick cameras from a file, rename them, or merge several files.
 */
function mark(definitions: CameraFile, file: FileText): void {
  const places = new Map<unknown, Key[]>();
  const source: Source = {
    explain(error, options) {
      const path = pathOf(error);
      if (path === undefined) return undefined;
      const message = messageOf(error);
      const steps = followPath(options, path);
      const last = steps.findLastIndex(({ value }) => places.has(value));
      const keys = steps.map(({ key }) => key);
      // A section that is a bare number or string has no mark of its own.
      const isBare = steps.length === 1 && steps[0].value === definitions[keys[0] as keyof CameraFile];
      if (last < 0) return isBare ? errorAtKeys(file, keys, message) : undefined;
      return errorAtKeys(file, [...places.get(steps[last].value)!, ...keys.slice(last + 1)], message);
    },
  };
  const visit = (value: unknown, keys: Key[]): void => {
    if (typeof value !== 'object' || value === null) return;
    places.set(Object.defineProperty(value, SOURCE, { value: source }), keys);
    if (keys.length > 1) return;
    for (const [key, item] of Object.entries(value)) visit(item, [...keys, Array.isArray(value) ? Number(key) : key]);
  };
  for (const [key, section] of Object.entries(definitions)) visit(section, [key]);
}
