// Opens a saved file, and checks what it says that it is.

import { describe, fail, isRecord, messageOf } from '../../../../shared/errors.js';

/** Opens a snapshot or a recording, given as JSON text or as data. The result is a copy. Every version up to `version` opens. */
export function openStored(input: unknown, kind: 'snapshot' | 'recording', version: number): Record<string, unknown> {
  let file: unknown;
  try {
    const text = typeof input === 'string' ? input.replace(/^\uFEFF/, '') : JSON.stringify(input ?? null);
    file = JSON.parse(text);
  } catch (error) {
    fail(kind, `this is cut off, or is not JSON (${messageOf(error)})`);
  }
  if (!isRecord(file) || file.format !== `dollygrip-${kind}`) {
    const found =
      isRecord(file) && file.format !== undefined ? `its format is ${describe(file.format)}` : `got ${describe(file)}`;
    fail(kind, `this is not a dollygrip ${kind}: ${found}`);
  }
  const known = Array.from({ length: version }, (_, i) => i + 1);
  if (!known.includes(file.version as number)) {
    const newer = typeof file.version === 'number' && file.version > version;
    fail(
      `${kind}.version`,
      `this dollygrip reads version ${known.join(' or ')}, not ${describe(file.version)}${newer ? '; update it' : ''}`,
    );
  }
  return file;
}
