// Replaces a camera file on disk, whole or not at all.
/* oxlint-disable import/no-nodejs-modules -- the plugin runs in Node */
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { parseCameraFile, textOf } from '../main/files/parse.js';

const BOM = Buffer.from('\uFEFF');

/**
 * Gives the file at `path`, which is no symbolic link, the text `text` if it still holds `before`. It keeps its mode, its
 * owner and its byte-order mark. Nothing here waits, so that no other request can come between the check and the write.
 * @param name The file's name, for errors.
 */
export function replaceFile(path: string, name: string, before: string, text: string): void {
  const old = fs.readFileSync(path);
  if (textOf(old, name) !== before) return;
  parseCameraFile(old, name);
  const bytes = Buffer.concat([old.subarray(0, old.subarray(0, 3).equals(BOM) ? 3 : 0), Buffer.from(text)]);
  parseCameraFile(bytes, name);
  const { mode, uid, gid } = fs.statSync(path);
  // A rename would get past the file's own permissions.
  if ((mode & 0o222) === 0) throw new Error(`${name} is read-only`);
  fs.accessSync(path, fs.constants.W_OK);

  const temporary = join(dirname(path), `.dollygrip-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, bytes, { flag: 'wx', mode, flush: true });
    try {
      fs.chownSync(temporary, uid, gid);
    } catch {
      // Only root may give a file away. It then belongs to whoever saved it, as after most editors.
    }
    fs.chmodSync(temporary, mode);
    // Flushing takes long enough for a text editor to save meanwhile.
    if (fs.readFileSync(path).equals(old)) fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
