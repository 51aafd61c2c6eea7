// Save in place: writes the editor's unsaved edits into the files that a service was started from.

import { messageOf } from '../../../shared/errors.js';
import { same } from '../core/same.js';
import { versionFor } from './file-format.js';
import type { LinkedFile, LinkedService } from './linked-file.js';
import { advance } from './origins.js';
import { planSave } from './plan-save.js';
import { readJson } from './read-json.js';
import { rewriteJson } from './rewrite.js';
import type { SaveResult, Work } from './service-files.js';
import { copyTables, tablesOf, withTables, type Tables } from './tables.js';

/** How often Save starts again when a file changes between being read and being written. */
const ATTEMPTS = 4;

/**
 * Reads each file, takes its changes as a hot reload would, and then has the server replace it if it is still the same.
 * Resolves to undefined, with nothing more written, if the service cannot take what a file holds.
 */
export async function saveFiles(service: LinkedService, work: Work): Promise<SaveResult | undefined> {
  const written = new Set<LinkedFile>();
  try {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      for (const { file } of service.links) await file.receive(await file.request());
      await service.sync();
      if (service.trouble) return undefined;
      const leftovers = await writeOnce(service, work, written);
      if (leftovers) return { written: [...written].map(({ name }) => name), leftovers };
    }
    throw new Error('Nothing more was saved, because another program keeps changing the file.');
  } finally {
    // Other services may use the same entries, and so may this one under other names.
    for (const file of written) await file.update(false);
  }
}

/** Resolves to undefined if a file had changed. */
async function writeOnce(
  service: LinkedService,
  work: Work,
  written: Set<LinkedFile>,
): Promise<SaveResult['leftovers'] | undefined> {
  await work.settled();
  const { value } = work;
  const edited = tablesOf(value);
  const { plans, leftovers } = planSave(service.contents, tablesOf(work.saved), edited);
  const texts = plans.map(({ content }, i) => textWith(service.links[i].file, content));
  const reloaded = service.afterReload(plans.map(({ base }) => base));
  if (plans.some((plan) => plan.written.length > 0) && !same(tablesOf(withTables({}, reloaded)), edited)) {
    await service.tryStarting(reloaded).catch((error: unknown) => {
      const reasons = leftovers.map(({ place, reason }) => ` ${place} cannot be saved: ${reason}.`).join('');
      throw new Error(`Nothing was saved, because the game would no longer start: ${messageOf(error)}.${reasons}`);
    });
  }

  for (const [i, plan] of plans.entries()) {
    const { file } = service.links[i];
    if (texts[i] !== file.text) {
      const edit = await file.request({ before: file.text, text: texts[i] });
      if (edit.text !== texts[i]) return undefined;
      file.noteSaved(edit);
      written.add(file);
    }
    advance(plan.taken, plan.base);
    const saved = tablesOf(work.saved);
    for (const [section, alias] of plan.written) saved[section][alias] = edited[section][alias];
    work.markSaved(withTables(work.saved, copyTables(saved)));
  }
  // The order of the blends, and whether an empty section is there, mean nothing.
  if (same(tablesOf(work.saved), edited)) work.markSaved(value);
  return leftovers;
}

function textWith({ name, text, content }: LinkedFile, tables: Tables): string {
  if (same(tablesOf(content), tables)) return text;
  const root = withTables(readJson({ name, text }) as { version: number; cameras: unknown }, tables);
  return rewriteJson(text, { ...root, version: Math.max(root.version, versionFor(root)) }, name);
}
