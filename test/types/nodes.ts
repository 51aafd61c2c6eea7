// Checked by `tsc -p .` and never run. A `@ts-expect-error` fails the check if its line compiles.
import { createCameraService } from 'dollygrip';
import { builtInNodes, builtInTransitions, defineNode, defineTransition, pin } from 'dollygrip/worker';
import type { Target, Vector3 } from 'dollygrip/worker';
import { expectTypeOf } from 'vitest';

const sway = defineNode({
  inputs: { size: pin.number(1), axis: pin.choice(['x', 'y']), target: pin.target(), offset: pin.vec3() },
  outputs: { pivot: pin.point(), angle: pin.number() },
  state: { time: pin.number() },
  tick(pins, pose, frame) {
    expectTypeOf(pins.size).toEqualTypeOf<number>();
    expectTypeOf(pins.axis).toEqualTypeOf<'x' | 'y'>();
    expectTypeOf(pins.target).toEqualTypeOf<Target | null>();
    expectTypeOf(pins.offset).toEqualTypeOf<Vector3>();
    expectTypeOf(pins.given.size).toEqualTypeOf<boolean>();
    pins.out.angle = pins.state.time += frame.dt;
    pins.out.pivot.copy(pose.position);
    // @ts-expect-error no such input
    pose.fov = pins.sise;
    // @ts-expect-error an input is read-only
    pins.size = 2;
    // @ts-expect-error a target may be null
    pose.position.copy(pins.target.position);
    // @ts-expect-error the output is a number
    pins.out.angle = true;
    // @ts-expect-error no such state
    pins.state.phase = 0;
    // @ts-expect-error time is the game's to set
    frame.dt = 0;
  },
});

// @ts-expect-error a node needs a tick
defineNode({ inputs: {} });
// @ts-expect-error a default has its pin's type
pin.point(3);

const steps = defineTransition({
  inputs: { count: pin.number(4) },
  weight(t, pins) {
    expectTypeOf(pins.count).toEqualTypeOf<number>();
    return Math.floor(t * pins.count) / pins.count;
  },
});

const catalog = { nodes: { ...builtInNodes, sway }, transitions: { ...builtInTransitions, steps } };
await createCameraService({ inline: async () => catalog });
await createCameraService({ inline: async () => ({ default: catalog }) });
// @ts-expect-error a node is not a transition
await createCameraService({ inline: async () => ({ nodes: { steps } }) });
