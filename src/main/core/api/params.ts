// The types of a camera's parameters and variables, inferred from its definition.

import type { CameraDefinition, Curve, PathShape, Vec2, Vec3 } from '../../../../shared/definition.js';
import type { ThreeCurve } from '../curve-path.js';
import type { TargetHandle } from './targets.js';

export type CameraDefinitions = Readonly<Record<string, CameraDefinition>>;

/** The default for a type's parameters, so that any handle, view or service can be kept under its bare type. */
// oxlint-disable-next-line typescript/no-explicit-any -- the one type that every definition matches, both ways
export type Any = any;

type Triple = readonly [number, number, number];
type PointValue = Triple | Readonly<Vec3>;

interface PathValue extends Omit<PathShape, 'tangents'> {
  readonly points: readonly PointValue[];
  readonly closed?: boolean;
  readonly tangents?: readonly PointValue[];
}

interface Values {
  number: number;
  boolean: boolean;
  choice: string;
  vec2: readonly [number, number] | Readonly<Vec2>;
  vec3: PointValue | number;
  point: PointValue;
  rotation: Triple;
  target: TargetHandle | null;
  string: string;
  curve: Curve;
  path: readonly PointValue[] | PathValue | ThreeCurve;
  targets: readonly (TargetHandle | { readonly target: TargetHandle; readonly weight?: number })[];
}

type ValueOf<Declared> = Declared extends { type: 'choice'; options: readonly (infer Option)[] }
  ? Option
  : Declared extends { type: infer Type extends keyof Values }
    ? Values[Type]
    : never;

type Group = 'params' | 'variables';

type Declarations<Definition, Key extends Group> = Key extends keyof Definition ? NonNullable<Definition[Key]> : {};

type RequiredNames<All> = string extends keyof All
  ? never
  : { [Name in keyof All]: All[Name] extends { required: true } ? Name : never }[keyof All];

export type ParamValues<Definition, All = Declarations<Definition, 'params'>> = {
  [Name in keyof All]: ValueOf<All[Name]>;
};

type Given<All> = [keyof All] extends [never]
  ? Record<string, never>
  : { [Name in RequiredNames<All>]: NonNullable<ValueOf<All[Name]>> } & { [Name in keyof All]?: ValueOf<All[Name]> };

/** The `params` or `variables` option of `activate`, which is required if one of them is. */
export type GroupOption<Definition, Key extends Group, All = Declarations<Definition, Key>> = [
  RequiredNames<All>,
] extends [never]
  ? { [_ in Key]?: Given<All> }
  : { [_ in Key]: Given<All> };

/** Keeps the names and types of a definition that is written apart from `createCameraService`. */
export function defineCamera<const Definition extends CameraDefinition>(definition: Definition): Definition {
  return definition;
}

/** The last argument of a call, which may be left out if nothing in it is required. */
export type OptionalIfEmpty<Options> = {} extends Options ? [options?: Options] : [options: Options];
