import { formatCameraFile, parseCameraFile } from 'dollygrip/files';
import { onTestFinished, vi } from 'vitest';
import { openHotFile } from '../../../src/main/files/hot.js';
import { inTurn } from '../../../src/main/files/hot-service.js';
import { filesOf } from '../../../src/main/files/service-files.js';
import { CameraDocument } from '../../../src/main/inspector/document/camera-document.js';
import { createScene } from '../../support/scene.js';
import { startDevServer } from './dev-server.js';

export const at = (x) => ({ nodes: [{ node: 'fixedPose', position: [x, 0, 0] }] });

const textOf = (content) => (typeof content === 'string' ? content : formatCameraFile(content));

/** Stands in for a page that has imported some files from a real dev server. `contents` has each by a short name. */
export async function openPage(contents: Record<string, unknown>) {
  const nameOf = (key) => `${key}.cameras.json`;
  const dev = await startDevServer(
    Object.fromEntries(Object.entries(contents).map(([key, each]) => [nameOf(key), textOf(each)])),
  );
  const realFetch = fetch;
  const hooks = { beforeWrite: () => {} };
  const send = (body) => realFetch(dev.address, { method: 'POST', body, headers: { origin: dev.origin } });
  const fetchEdit = async (key) => (await send(JSON.stringify({ name: nameOf(key) }))).json();
  const reload = vi.fn();
  vi.stubGlobal('location', { origin: dev.origin, reload });
  vi.stubGlobal('fetch', (_, { body }) => ('text' in JSON.parse(body) && hooks.beforeWrite(), send(body)));
  const [info, error] = (['info', 'error', 'warn'] as const).map((level) =>
    vi.spyOn(console, level).mockImplementation(() => {}),
  );
  onTestFinished(() => void (vi.unstubAllGlobals(), vi.restoreAllMocks()));

  const imported: Record<string, any> = {};
  const listeners = {};
  for (const key of Object.keys(contents)) {
    await dev.load(nameOf(key));
    const listen = (listener) => (listeners[key] = listener);
    imported[key] = openHotFile(await fetchEdit(key), { listen, address: dev.address, overlay: true });
  }
  const text = (key) => dev.read(nameOf(key));
  const write = (key, content) => dev.write(nameOf(key), textOf(content));
  /** Does what the watcher does. */
  async function announce(key, edit?) {
    listeners[key](edit ?? (await fetchEdit(key)));
    await inTurn(async () => {});
  }
  return {
    imported,
    reload,
    info,
    error,
    hooks,
    text,
    write,
    announce,
    fetchEdit,
    data: (key) => parseCameraFile(text(key)) as any,
    /** Saves in a text editor, and waits for the page to take it. */
    type: (key, content) => (write(key, content), announce(key)),
  };
}

/** Starts a service, with the document of an editor. */
export async function edit(options) {
  const scene = await createScene(options);
  const doc = new CameraDocument(scene.cameras);
  const files = Object.assign(filesOf(scene.cameras)!, { work: doc });
  return { ...scene, doc, files, change: (change: (draft: any) => unknown) => doc.edit('Edit', change) };
}
