// Looks for a browser's executable in a setting, on `PATH` and in its usual places.
import { statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The file that an environment variable names, if it is set. */
export function fromSetting(variable: string): string | undefined {
  const path = process.env[variable];
  if (!path || isFile(path)) return path || undefined;
  throw new Error(`${variable} is "${path}", which is not a file. Point it at the browser's executable, or unset it.`);
}

/** The first of `commands` that is on `PATH`, else the first of `places` that is a file. */
export function findExecutable(commands: string[], places: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [...commands.flatMap((command) => folders.map((folder) => join(folder, command))), ...places].find(isFile);
}
