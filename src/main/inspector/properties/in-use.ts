// The value in use for an input that is not set, and that has no default of its own. A node leaves such a thing as it
// is, or takes it from another of its inputs. An input that is not listed here, such as a limit, has no value at all.

import { MathUtils } from 'three';
import { own } from '../../../../shared/errors.js';
import { anglesOf, round } from '../common/numbers.js';
import type { PlainPose } from '../model/types.js';

export interface Surroundings {
  readonly lens: Pick<PlainPose, 'fov' | 'near' | 'far' | 'aspect'>;
  /** The camera's own pose and its pivot, while it is live. Places are as a definition would write them. */
  readonly pose?: Pick<PlainPose, 'position' | 'quaternion'> & { readonly pivot?: readonly number[] };
  /** Returns the value of another input of the same node. */
  readonly input: (name: string) => unknown;
}

type Rule = (around: Surroundings) => unknown;

const { degToRad, radToDeg } = MathUtils;
const tanOfHalf = (degrees: number): number => Math.tan(degToRad(degrees) / 2);

const position: Rule = ({ pose }) => pose?.position;
const pivot: Rule = ({ pose }) => pose?.pivot;
const zero: Rule = () => [0, 0, 0];
const sameAs =
  (name: string): Rule =>
  ({ input }) =>
    input(name);

const angles = ({ pose }: Surroundings): number[] | undefined => pose && anglesOf(pose.quaternion);

/** The angles of `setRotation`. Those that it adds are zero, and those of its `rotation` come before the pose's. */
const turn = (around: Surroundings): number[] | undefined =>
  (around.input('rotation') as number[] | undefined) ?? (around.input('mode') === 'add' ? [0, 0, 0] : angles(around));

function fieldOfView({ lens: { fov, aspect }, input }: Surroundings): number {
  return input('axis') === 'horizontal' ? 2 * radToDeg(Math.atan(tanOfHalf(fov) * aspect)) : fov;
}

/** The focal length that gives the present field of view. */
function focalLength({ lens: { fov, aspect }, input }: Surroundings): number {
  const [width, vertical] = input('sensor') as number[];
  const horizontal = (width * (input('squeeze') as number)) / aspect;
  const heights = { horizontal, fill: Math.min(vertical, horizontal), overscan: Math.max(vertical, horizontal) };
  return (own(heights, input('fit')) ?? vertical) / 2 / tanOfHalf(fov);
}

const RULES: Record<string, Rule> = {
  'boom.pivot': pivot,
  'collisionPush.pivot': pivot,
  'compose.deadZone': () => [0, 0],
  'exposure.darkenHalfLife': sameAs('halfLife'),
  'fadeOccluders.pivot': pivot,
  'filter.value': () => 0,
  'filter.vector': zero,
  'fixedPose.position': position,
  'fixedPose.rotation': angles,
  'fly.fov': fieldOfView,
  'fly.position': position,
  'fly.roll': (around) => angles(around)?.[2],
  'frameGroup.zoomHalfLife': sameAs('halfLife'),
  'glide.offset': zero,
  'glide.velocity': zero,
  'lens.far': ({ lens }) => lens.far,
  'lens.fov': fieldOfView,
  'lens.near': ({ lens }) => lens.near,
  'lookInput.pitch': (around) => angles(around)?.[1],
  'lookInput.yaw': (around) => angles(around)?.[0],
  'pan.point': pivot,
  'physicalLens.focalLength': focalLength,
  'physicalLens.shift': () => [0, 0],
  'setRotation.pitch': (around) => turn(around)?.[1],
  'setRotation.roll': (around) => turn(around)?.[2],
  'setRotation.rotation': turn,
  'setRotation.yaw': (around) => turn(around)?.[0],
  'spiral.endHeight': sameAs('height'),
  'spiral.endRadius': sameAs('radius'),
  'spiral.pivot': pivot,
  'zoomBoom.pivot': pivot,
};

/** Curves that change nothing, for inputs where a line from (0, 0) to (1, 1) would throw the camera. */
const LEVEL_CURVES: Record<string, number[][]> = {
  'boom.scaleByPitch': [-60, 0, 60].map((pitch) => [pitch, 1]),
  'rail.roll': [0, 0.5, 1].map((share) => [share, 0]),
};

/** Rounds what was measured, so that editing one part of it writes no long tails of digits into the others. */
const tidy = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(tidy) : typeof value === 'number' ? round(value, 6) : value;

export function valueInUse(node: string, input: string, around: Surroundings): unknown {
  return tidy(own(RULES, `${node}.${input}`)?.(around));
}

/** The curve that an input starts with, if the usual one will not do. */
export function startingCurve(node: string, input: string): unknown {
  return own(LEVEL_CURVES, `${node}.${input}`);
}
