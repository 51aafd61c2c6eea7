// Turns a table from `shared/pose-fields.ts` into a class with one property for each row. `Pose` and `Extras` extend such
// classes. The values lie in lists, so that copying, checking, blending and sending them are loops that name no field.

import type { BlendRule, FieldTable, ScalarField } from '../../../../shared/pose-fields.js';
import { Quaternion, Vector3 } from '../math.js';

/** `copy` takes this many scalars at a step, so their array is padded with zeros to a multiple of it. */
const COPY_STEP = 4;

/** The values of one table's fields, in the order of its record. */
export class FieldStore {
  /** @internal */
  readonly vectors: readonly Vector3[];
  /** @internal */
  readonly rotation: Quaternion = new Quaternion();
  /** @internal */
  readonly scalars: Float64Array;
  /** @internal How each of the scalars is blended. */
  readonly rules: readonly BlendRule[];

  constructor(vectors: readonly Vector3[], rules: readonly BlendRule[]) {
    this.vectors = vectors;
    this.scalars = new Float64Array(COPY_STEP * Math.ceil(rules.length / COPY_STEP));
    this.rules = rules;
  }

  /** @internal */
  copyFields(from: Readonly<FieldStore>): void {
    const { vectors, scalars } = this;
    const source = from.scalars;
    for (let i = 0; i < vectors.length; i++) vectors[i].copy(from.vectors[i]);
    this.rotation.copy(from.rotation);
    for (let i = 0; i < scalars.length; i += COPY_STEP) {
      scalars[i] = source[i];
      scalars[i + 1] = source[i + 1];
      scalars[i + 2] = source[i + 2];
      scalars[i + 3] = source[i + 3];
    }
  }

  /** @internal One sum tests them all, since a NaN or an infinity in any term spoils it. */
  hasFiniteFields(): boolean {
    const { vectors, rotation, scalars } = this;
    let sum = rotation.x + rotation.y + rotation.z + rotation.w;
    for (let i = 0; i < vectors.length; i++) sum += vectors[i].x + vectors[i].y + vectors[i].z;
    for (let i = 0; i < scalars.length; i += COPY_STEP) {
      sum += scalars[i] + scalars[i + 1] + (scalars[i + 2] + scalars[i + 3]);
    }
    return sum - sum === 0;
  }

  /** @internal Writes the record that `POSE_AT` or `EXTRA_AT` describes. */
  write(words: Float64Array, at: number): void {
    const { vectors, rotation, scalars } = this;
    for (let i = 0; i < vectors.length; i++) {
      words[at++] = vectors[i].x;
      words[at++] = vectors[i].y;
      words[at++] = vectors[i].z;
    }
    words[at++] = rotation.x;
    words[at++] = rotation.y;
    words[at++] = rotation.z;
    words[at++] = rotation.w;
    for (let i = 0, count = this.rules.length; i < count; i++) words[at++] = scalars[i];
  }
}

interface ObjectTypes {
  vector: Vector3;
  rotation: Quaternion;
  list: Float64Array;
}

type ObjectField = { type: keyof ObjectTypes };

type ScalarType<Field> = Field extends { options: readonly (infer Option)[] }
  ? Option
  : Field extends { type: 'boolean' }
    ? boolean
    : number;

/** A table's fields as properties. An object is written into, and never replaced. */
export type FieldValues<Table extends FieldTable> = {
  readonly [Name in keyof Table as Table[Name] extends ObjectField ? Name : never]: ObjectTypes[Table[Name]['type'] &
    keyof ObjectTypes];
} & {
  -readonly [Name in keyof Table as Table[Name] extends ObjectField ? never : Name]: ScalarType<Table[Name]>;
};

/** Makes the class for a table. */
export function storeOf<Table extends FieldTable>(table: Table): new () => FieldStore & FieldValues<Table> {
  const rows = Object.entries(table);
  const vectorNames = rows.filter(([, { type }]) => type === 'vector').map(([name]) => name);
  const [rotationName] = rows.find(([, { type }]) => type === 'rotation')!;
  const rules: BlendRule[] = [];
  const scalarRows = rows.flatMap(([name, field]) => {
    if (!('blend' in field)) return [];
    const at = rules.length;
    rules.push(...Array<BlendRule>(field.length ?? 1).fill(field.blend));
    return [{ name, field, at }];
  });

  class Store extends FieldStore {
    constructor() {
      super(
        vectorNames.map(() => new Vector3()),
        rules,
      );
      // These are read-only, so that a node in plain JavaScript that replaces one throws, and does not cut it loose.
      const fix = (name: string, value: object): void =>
        void Object.defineProperty(this, name, { value, enumerable: true });
      vectorNames.forEach((name, i) => fix(name, this.vectors[i]));
      fix(rotationName, this.rotation);
      for (const { name, field, at } of scalarRows) {
        if (field.length) fix(name, this.scalars.subarray(at, at + field.length));
        else if (field.initial) this.scalars[at] = field.initial;
      }
    }
  }
  for (const { name, field, at } of scalarRows) {
    if (!field.length) Object.defineProperty(Store.prototype, name, accessorOf(field, at));
  }
  return Store as new () => FieldStore & FieldValues<Table>;
}

/** V8 inlines these with `at` as a constant, so they are as fast as accessors written by hand. */
function accessorOf({ type, options }: ScalarField, at: number): PropertyDescriptor & ThisType<FieldStore> {
  if (options) {
    return {
      get(): string {
        return options[this.scalars[at] | 0];
      },
      set(value: string) {
        this.scalars[at] = Math.max(options.indexOf(value), 0);
      },
    };
  }
  if (type === 'boolean') {
    return {
      get(): boolean {
        return this.scalars[at] !== 0;
      },
      set(value: boolean) {
        this.scalars[at] = value ? 1 : 0;
      },
    };
  }
  function getNumber(this: FieldStore): number {
    return this.scalars[at];
  }
  function getInteger(this: FieldStore): number {
    return this.scalars[at] | 0;
  }
  return {
    get: type === 'number' ? getNumber : getInteger,
    set(value: number) {
      this.scalars[at] = value;
    },
  };
}
