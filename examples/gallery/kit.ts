import type { CameraDefinition, NodeDefinition, Transition } from 'dollygrip';
import type { Motion, Scene, Triple } from './scene.js';

export const HERO = { param: 'hero' };
export const FOE = { param: 'foe' };
export const FRIEND = { param: 'friend' };
export const GROUP = { param: 'group' };
/** From an actor's feet to its chest. */
export const CHEST = [0, 1.2, 0];

/** A definition that declares the actors which its nodes use. */
export function camera(...nodes: NodeDefinition[]): CameraDefinition {
  const text = JSON.stringify(nodes);
  const used = [HERO, FOE, FRIEND, GROUP].filter((actor) => text.includes(JSON.stringify(actor)));
  const params = used.map((actor) => [actor.param, { type: actor === GROUP ? 'targets' : 'target' }] as const);
  return used.length === 0 ? { nodes } : { params: Object.fromEntries(params), nodes };
}

/** The nodes of a plain third-person camera. */
export const chase = (distance = 6, pitch = -15, yaw = 0): NodeDefinition[] => [
  { node: 'follow', target: HERO, offset: CHEST },
  { node: 'lookInput', yaw, pitch },
  { node: 'boom', offset: [0, 0, distance] },
];

/** The nodes of a camera that stands still, and watches the hero. */
export const tripod = (position: Triple): NodeDefinition[] => [
  { node: 'fixedPose', position },
  { node: 'lookAt', target: HERO, offset: CHEST },
];

export const stand =
  (x = 0, z = 0, yaw = 180): Motion =>
  () => [x, 0, z, yaw];

/** Laps of a circle round the origin, from the angle `start` in degrees. */
export const circle =
  (radius: number, seconds = 8, start = 0): Motion =>
  (time) => {
    const angle = 2 * Math.PI * (time / seconds + start / 360);
    return [radius * Math.sin(angle), 0, radius * Math.cos(angle)];
  };

/** There and back, slowing at each end. */
export const pace =
  (from: Triple, to: Triple, seconds = 8): Motion =>
  (time) =>
    from.map((start, axis) => start + (to[axis] - start) * Math.sin((Math.PI * time) / seconds) ** 2);

/** Straight lines between keys of `[time, x, y, z]`. Repeat a place to wait there. */
export const route =
  (...keys: (readonly [number, number, number, number])[]): Motion =>
  (time) => {
    const next = keys.findIndex(([at]) => at > time);
    if (next <= 0) return keys.at(next)!.slice(1);
    const [[start, ...from], [end, ...to]] = [keys[next - 1], keys[next]];
    return from.map((value, axis) => value + ((to[axis] - value) * (time - start)) / (end - start));
  };

/** A scene that blends from a wide shot to a close one at 1 s, and back at 5 s. */
export function blendScene(caption: string, transition: Transition, changes: Partial<Scene> = {}): Scene {
  const cameras = changes.cameras ?? { wide: camera(...tripod([-8, 4, 7])), close: camera(...tripod([4, 1.6, 3])) };
  const [first, second] = Object.keys(cameras);
  const cues = [
    { at: 1, activate: second, transition },
    { at: 5, activate: first, transition },
  ];
  return { caption, cameras, cues, moments: [1.4, 2, 2.6, 3.5], ...changes };
}
