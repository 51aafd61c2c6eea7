import type { NodeDefinition } from 'dollygrip';
import { builtInNodes, type NodeType } from 'dollygrip/worker';
import { camera, chase, circle, HERO } from './kit.js';
import type { Scene, Scenes } from './scene.js';

export interface Entry {
  key: string;
  /** The node or transition that it shows. */
  subject: string;
  file: string;
  scene: Scene;
}

const files = import.meta.glob<Scenes>('./scenes/*.ts', { eager: true, import: 'default' });

/** The scene of a node that has none of its own yet: it follows a chase camera, with the hero for each target it needs. */
function plainScene(node: string, { inputs = {} }: Pick<NodeType, 'inputs'>): Scene {
  const targets = Object.keys(inputs).filter((name) => inputs[name].required && inputs[name].type === 'target');
  const step = { node, ...Object.fromEntries(targets.map((name) => [name, HERO])) } as NodeDefinition;
  const cameras = { chase: camera(...chase(), step) };
  return { caption: `A chase camera, and then ${node} with its defaults.`, cameras, actors: { hero: circle(4) } };
}

const shown = new Set(Object.values(files).flatMap((scenes) => Object.keys(scenes).map((key) => key.split(' ')[0])));
const unshown = Object.entries(builtInNodes).filter(([node]) => !shown.has(node));
const plain: Scenes = Object.fromEntries(unshown.map(([node, type]) => [node, plainScene(node, type)]));

export const entries: Entry[] = Object.entries({ ...files, './scenes/plain.ts': plain })
  .flatMap(([path, scenes]) =>
    Object.entries(scenes).map(([key, scene]) => ({
      key,
      subject: key.split(' ')[0],
      file: path.slice('./scenes/'.length, -'.ts'.length),
      scene,
    })),
  )
  .sort((a, b) => a.key.localeCompare(b.key, 'en'));
