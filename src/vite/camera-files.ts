// Lets a game import its camera files through Vite, and sends their edits to the page under the dev server.
// Edits need Vite's environments, which came in Vite 6. Before that, a file is plain data under the dev server too.
/* oxlint-disable import/no-nodejs-modules -- the plugin runs in Node */
import { readFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
// Not by name, because Vite 5 has no `isFileLoadingAllowed` and would fail to load the plugin.
import * as vite from 'vite';
import { messageOf } from '../../shared/errors.js';
import type { Edit } from '../main/files/file-format.js';
import { parseCameraFile, textOf } from '../main/files/parse.js';

const CAMERA_FILE = /\.cameras\.jsonc?$/;
const EVENT = 'dollygrip:edit';

/** The hooks that import definition files: as plain data in a build, and able to take edits under the dev server. */
export function cameraFiles(): Omit<vite.Plugin, 'name'> {
  const hotModule = vite.normalizePath(fileURLToPath(new URL('../main/files/hot.js', import.meta.url)));
  /** The files that have been imported, by module id. */
  const files = new Map<string, string>();
  let config: vite.ResolvedConfig;
  let watch: ((file: string) => void) | undefined;

  const nameOf = (file: string): string => vite.normalizePath(relative(config.root, file));
  // A module apart from the file, so that Vite's own JSON plugin, which knows no comments, leaves it alone.
  const idOf = (file: string): string => `\0dollygrip/${nameOf(file).replaceAll('../', '__/')}.js`;

  async function read(file: string): Promise<Edit> {
    const name = nameOf(file);
    try {
      const text = textOf(await readFile(file), name);
      parseCameraFile(text, name);
      return { name, text };
    } catch (error) {
      config.logger.error(`[dollygrip] ${messageOf(error)}`, { timestamp: true });
      return { name, problem: messageOf(error) };
    }
  }

  return {
    configResolved(resolved) {
      config = resolved;
    },

    configureServer({ watcher, environments }) {
      if (!environments) return;
      const { client } = environments;
      watch = (file) => watcher.add(file);
      // A page asks once it listens, since it would miss an edit made while it was loading.
      client.hot.on(EVENT, (name: unknown, page) => {
        const file = [...files.values()].find((each) => nameOf(each) === name);
        if (file && vite.isFileLoadingAllowed(client.config, file))
          void read(file).then((edit) => page.send(EVENT, edit));
      });
    },

    resolveId: {
      filter: { id: CAMERA_FILE },
      async handler(source, importer, options) {
        // Vite ignores a hook's filter before 6.3.
        if (!CAMERA_FILE.test(source)) return null;
        const resolved = await this.resolve(source, importer, { ...options, skipSelf: true });
        if (!resolved || resolved.external || !CAMERA_FILE.test(resolved.id)) return resolved;
        files.set(idOf(resolved.id), resolved.id);
        return idOf(resolved.id);
      },
    },

    load: {
      filter: { id: /\.cameras\.jsonc?\.js$/ },
      async handler(id) {
        const file = files.get(id);
        if (file === undefined) return null;
        const inPage = this.environment?.mode === 'dev' && this.environment.config.consumer === 'client';
        if (!inPage) {
          this.addWatchFile(file);
          const definitions = parseCameraFile(await readFile(file), nameOf(file));
          // A literal would take a key named "__proto__" for the prototype.
          return `export default /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(definitions))});`;
        }
        if (!vite.isFileLoadingAllowed(this.environment.config, file))
          this.error(`${nameOf(file)} is outside server.fs.allow.`);
        // Not `addWatchFile`, with which Vite would reload the page for every edit.
        watch?.(file);
        const { hmr } = config.server;
        const overlay = typeof hmr !== 'object' || hmr.overlay !== false;
        return `import { openHotFile } from ${JSON.stringify(hotModule)};
          const first = JSON.parse(${JSON.stringify(JSON.stringify(await read(file)))});
          export default openHotFile(first, (listener) => {
            import.meta.hot?.on('${EVENT}', listener);
            import.meta.hot?.send('${EVENT}', first.name);
          }, ${overlay});`;
      },
    },

    async hotUpdate({ type, file, read: written }) {
      const { config: own, hot, moduleGraph } = this.environment;
      const module = moduleGraph.getModuleById(idOf(file));
      if (!module || own.consumer !== 'client' || !vite.isFileLoadingAllowed(own, file)) return;
      // An editor may empty the file first. This waits for its text.
      if (type !== 'delete') await Promise.resolve(written()).catch(() => {});
      moduleGraph.invalidateModule(module);
      hot.send(EVENT, await read(file));
    },
  };
}
