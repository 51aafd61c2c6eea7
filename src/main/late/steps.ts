// The code for each kind of step in a guide. What only some nodes need is downloaded with the first camera that has one.

import * as F from '../../../shared/framing/records.js';
import * as G from '../../../shared/guide.js';
import type { Change } from './change.js';
import { confine, fenceStep } from './fence.js';
import { ground } from './ground-step.js';
import type { MissedFrame } from './missed-frame.js';
import { fork, join, merge } from './mix-steps.js';
import { boom, carry, drift, follow, hold, offset, ride, slide } from './placing-steps.js';
import { push } from './push-step.js';
import { trail } from './trail-step.js';
import { aim, look, spin } from './turning-steps.js';
import { width } from './width-step.js';

type Step = (change: Change, words: Float64Array, at: number, frame: MissedFrame) => void;

export const STEPS: (Step | undefined)[] = [];
STEPS[G.STEP_HOLD] = hold;
STEPS[G.STEP_RIDE] = ride;
STEPS[G.STEP_FOLLOW] = follow;
STEPS[G.STEP_SLIDE] = slide;
STEPS[G.STEP_DRIFT] = drift;
STEPS[G.STEP_LOOK] = look;
STEPS[G.STEP_BOOM] = boom;
STEPS[G.STEP_OFFSET] = offset;
STEPS[G.STEP_AIM] = aim;
STEPS[G.STEP_PUSH] = push;
STEPS[G.STEP_FENCE] = fenceStep;
STEPS[G.STEP_CONFINE] = confine;
STEPS[G.STEP_CARRY] = carry;
STEPS[G.STEP_SPIN] = spin;
STEPS[G.STEP_WIDTH] = width;
STEPS[G.STEP_GROUND] = ground;
STEPS[G.STEP_TRAIL] = trail;
STEPS[G.STEP_FORK] = fork;
STEPS[G.STEP_JOIN] = join;
STEPS[G.STEP_MERGE] = merge;

/** The built-in nodes that write each group's steps, and how to load it. */
export const GROUPS: [nodes: string, load: () => Promise<Record<number, Step>>][] = [
  [
    'compose|confine|dollyZoom|frameGroup|lockOn|lookAhead',
    async () => {
      const { compose, face, fit, footprint, lead, zoom } = await import('./framing-steps.js');
      return {
        [F.STEP_COMPOSE]: compose,
        [F.STEP_FACE]: face,
        [F.STEP_FIT]: fit,
        [F.STEP_FOOTPRINT]: footprint,
        [F.STEP_LEAD]: lead,
        [F.STEP_ZOOM]: zoom,
      };
    },
  ],
  [
    'limitRotation|recenter|setRotation|turnWith|worldUp',
    async () => {
      const { horizon, limit, recenter, turnWith } = await import('./heading-steps.js');
      return {
        [G.STEP_HORIZON]: horizon,
        [G.STEP_LIMIT]: limit,
        [G.STEP_RECENTER]: recenter,
        [G.STEP_TURN_WITH]: turnWith,
      };
    },
  ],
  [
    'pan|zoomBoom',
    async () => {
      const { pan, zoomBoom } = await import('./pan-step.js');
      return { [G.STEP_PAN]: pan, [G.STEP_ZOOM_BOOM]: zoomBoom };
    },
  ],
];

/** Loads the steps of the built-in nodes that some definitions name; with none given, all. */
export async function loadSteps(definitions?: unknown): Promise<void> {
  const text = JSON.stringify(definitions);
  const needed = GROUPS.filter(([nodes]) => text === undefined || new RegExp(`"node":"(${nodes})"`).test(text));
  Object.assign(STEPS, ...(await Promise.all(needed.map(([, load]) => load()))));
}

let asked = false;

/** Stands in for the step of a built-in node that a game serves under another name, until it has loaded. */
export function missingStep(): void {
  if (!asked) loadSteps().catch((error: unknown) => console.error('dollygrip: late poses will lack a step.', error));
  asked = true;
}
