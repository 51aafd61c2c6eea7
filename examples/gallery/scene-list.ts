import type { Scene, Scenes } from './scene.js';

export interface Entry {
  key: string;
  /** The node or transition that it shows. */
  subject: string;
  file: string;
  scene: Scene;
}

const files = import.meta.glob<Scenes>('./scenes/*.ts', { eager: true, import: 'default' });

export const entries: Entry[] = Object.entries(files)
  .flatMap(([path, scenes]) =>
    Object.entries(scenes).map(([key, scene]) => ({
      key,
      subject: key.split(' ')[0],
      file: path.slice('./scenes/'.length, -'.ts'.length),
      scene,
    })),
  )
  .sort((a, b) => a.key.localeCompare(b.key, 'en'));
