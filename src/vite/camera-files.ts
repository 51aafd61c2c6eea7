// Lets a game import its camera files through Vite, and under the dev server carries edits between them and the page.
// Edits need Vite's environments, which came in Vite 6. Before that, a file is plain data under the dev server too.
/* oxlint-disable import/no-nodejs-modules -- the plugin runs in Node */
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
// Not by name, because Vite 5 has no `isFileLoadingAllowed` and would fail to load the plugin.
import * as vite from 'vite';
import { messageOf } from '../../shared/errors.js';
import type { Edit, SaveRequest } from '../main/files/file-format.js';
import { parseCameraFile, textOf } from '../main/files/parse.js';
import { replaceFile } from './replace-file.js';
import { saveRoute } from './save-route.js';

const CAMERA_FILE = /\.cameras\.jsonc?$/;
const EVENT = 'dollygrip:edit';

/** The hooks that import definition files: as plain data in a build, and able to take edits under the dev server. */
export function cameraFiles(): Omit<vite.Plugin, 'name'> {
  const hotModule = vite.normalizePath(fileURLToPath(new URL('../main/files/hot.js', import.meta.url)));
  /** The files that have been imported, by module id. */
  const files = new Map<string, string>();
  /** Those that the dev server has given to a page, by name. No other is read or written at a page's request. */
  const served = new Map<string, string>();
  let config: vite.ResolvedConfig;
  let watch: ((file: string) => void) | undefined;

  const nameOf = (file: string): string => vite.normalizePath(relative(config.root, file));
  // A module apart from the file, so that Vite's own JSON plugin, which knows no comments, leaves it alone.
  const idOf = (file: string): string => `\0dollygrip/${nameOf(file).replaceAll('../', '__/')}.js`;

  const savePath = (): string => `${config.base}__dollygrip/save`;

  function read(file: string): Edit {
    const name = nameOf(file);
    const time = performance.timeOrigin + performance.now();
    try {
      const text = textOf(readFileSync(file), name);
      parseCameraFile(text, name);
      return { name, text, time };
    } catch (error) {
      config.logger.error(`[dollygrip] ${messageOf(error)}`, { timestamp: true });
      return { name, problem: messageOf(error), time };
    }
  }

  /** Tells every page what the file now holds, and makes sure that a page which loads later gets the same. */
  function announce({ hot, moduleGraph }: vite.DevEnvironment, file: string): Edit {
    const module = moduleGraph.getModuleById(idOf(file));
    if (module) moduleGraph.invalidateModule(module);
    const edit = read(file);
    hot.send(EVENT, edit);
    return edit;
  }

  function save(client: vite.DevEnvironment, { name, before, text }: SaveRequest): Edit | undefined {
    const file = served.get(name);
    if (file === undefined) return undefined;
    const target = existsSync(file) ? vite.normalizePath(realpathSync(file)) : file;
    if (!vite.isFileLoadingAllowed(client.config, target)) throw new Error(`${name} is outside server.fs.allow`);
    if (before === undefined || text === undefined) return read(file);
    if (target.includes('/node_modules/')) throw new Error(`${name} belongs to an installed package`);
    replaceFile(target, name, before, text);
    return announce(client, file);
  }

  return {
    configResolved(resolved) {
      config = resolved;
    },

    configureServer({ watcher, environments, middlewares }) {
      if (!environments) return;
      const { client } = environments;
      watch = (file) => watcher.add(file);
      // A page asks once it listens, since it would miss an edit made while it was loading.
      client.hot.on(EVENT, (name: string, page) => {
        const file = served.get(name);
        if (file) page.send(EVENT, read(file));
      });
      middlewares.use(saveRoute(savePath(), config.server, (request) => save(client, request)));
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
      handler(id) {
        const file = files.get(id);
        if (file === undefined) return null;
        const inPage = this.environment?.mode === 'dev' && this.environment.config.consumer === 'client';
        if (!inPage) {
          this.addWatchFile(file);
          const definitions = parseCameraFile(readFileSync(file), nameOf(file));
          // A literal would take a key named "__proto__" for the prototype.
          return `export default /* @__PURE__ */ JSON.parse(${JSON.stringify(JSON.stringify(definitions))});`;
        }
        if (!vite.isFileLoadingAllowed(this.environment.config, file))
          this.error(`${nameOf(file)} is outside server.fs.allow.`);
        // Not `addWatchFile`, with which Vite would reload the page for every edit.
        watch?.(file);
        served.set(nameOf(file), file);
        const { hmr } = config.server;
        const overlay = typeof hmr !== 'object' || hmr.overlay !== false;
        return `import { openHotFile } from ${JSON.stringify(hotModule)};
          const first = JSON.parse(${JSON.stringify(JSON.stringify(read(file)))});
          export default openHotFile(first, {
            listen(listener) {
              import.meta.hot?.on('${EVENT}', listener);
              import.meta.hot?.send('${EVENT}', first.name);
            },
            address: new URL(import.meta.url).origin + ${JSON.stringify(savePath())},
            overlay: ${overlay},
          });`;
      },
    },

    async hotUpdate({ type, file, read: written }) {
      if (this.environment.config.consumer !== 'client' || !served.has(nameOf(file))) return;
      // An editor may empty the file first. This waits for its text.
      if (type !== 'delete') await Promise.resolve(written()).catch(() => {});
      announce(this.environment, file);
    },
  };
}
