// To add a scene, put an entry in any file in ./scenes, or a new file there. The first word of its key is the node or
// transition that it shows, so a second scene may be called 'boom with a curve'.
//
//   export default {
//     boom: {
//       caption: 'One sentence: what to watch for.',
//       cameras: { orbit: camera({ node: 'follow', target: HERO }, { node: 'lookInput' }, { node: 'boom' }) },
//       actors: { hero: circle(4) },
//       look: () => [45, 0],
//     },
//     smooth: blendScene('One sentence.', { type: 'smooth', duration: 2 }),
//   } satisfies Scenes;
//
// ./kit.ts has those helpers. The ground is at y = 0, with squares of 2 m; scenery starts 30 m from the origin.
//
// To look at scenes, `npm run gallery`, or draw some moments of each into one picture:
//
//   npx tsx scripts/contact-sheet.ts sheet.png boom smooth        (keys, first words or file names; none is all)
//   npx tsx scripts/contact-sheet.ts sheet.png boom --at 0.5,1,3  (seconds; else each scene's `moments`)
import type { CameraDefinition, CameraHandle, CameraService, TargetHandle, Transition } from 'dollygrip';

export type Triple = readonly [number, number, number];

/** Figures 1.8 m tall, with their origin at the feet: orange, purple and green. */
export type ActorName = 'hero' | 'foe' | 'friend';

/** Where an actor is at a time: `[x, y, z]`, then yaw, pitch and roll in degrees. With no yaw it faces its way. */
export type Motion = (time: number) => readonly number[];

/** A box, or a ball of diameter `size[0]`, centred on `at`. It is a collider, unless it only marks a volume. */
export interface Prop {
  at: Triple;
  size: Triple;
  ball?: boolean;
  marker?: boolean;
}

/** What a scene's own code can reach. */
export interface Game {
  cameras: CameraService;
  /** The camera that was activated last. */
  camera: CameraHandle;
  targets: Partial<Record<ActorName, TargetHandle>>;
}

/** Happens once, before the frame at that time. It is shown beside the definition. */
export type Cue = { at: number } & (
  | { activate: string; transition?: Transition }
  | { label: string; run(game: Game): void }
);

export interface Scene {
  caption: string;
  /** The first starts at once. Parameters named after actors get those, and one named `group` gets them all. */
  cameras: Record<string, CameraDefinition>;
  /** By default, the hero stands at the origin. */
  actors?: Partial<Record<ActorName, Motion>>;
  props?: readonly Prop[];
  /** Lines for the outside view. The points of any `path` input are drawn without being listed here. */
  lines?: readonly (readonly Triple[])[];
  /** The player's yaw and pitch, in degrees a second. */
  look?(time: number): readonly [number, number];
  cues?: readonly Cue[];
  /** Runs before every `submit`. */
  eachFrame?(game: Game, time: number, dt: number): void;
  /** Outputs of the first camera to show as text, such as `'gap.distance'`, or fields of the pose, such as `'fov'`. */
  readouts?: readonly string[];
  /** Screen positions to mark with a cross, from -1 to 1. */
  marks?: readonly (readonly [number, number])[];
  /** After these it starts again; 8 by default. */
  seconds?: number;
  /** The seconds that a contact sheet shows; four, evenly spread, by default. */
  moments?: readonly number[];
  /** The direction from the action to the outside camera, which fits it all in. */
  seenFrom?: Triple;
}

export type Scenes = Record<string, Scene>;
