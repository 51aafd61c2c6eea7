import { messageOf } from '../../../shared/errors.js';
import type { CameraFile } from './file-format.js';
import { parseCameraFile } from './parse.js';

/** Fetches a definition file, and reads it as `parseCameraFile` does. `init` goes to `fetch`. */
export async function loadCameraFile(url: string | URL, init?: RequestInit): Promise<CameraFile> {
  // A bundler may have turned a small file into a URL that holds all of it.
  const name = String(url).startsWith('data:') ? 'camera file' : String(url);
  let bytes: ArrayBuffer;
  try {
    const response = await fetch(url, init);
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    bytes = await response.arrayBuffer();
  } catch (error) {
    init?.signal?.throwIfAborted();
    throw new Error(`${name}: could not be loaded: ${messageOf(error)}`, { cause: error });
  }
  return parseCameraFile(bytes, name);
}
