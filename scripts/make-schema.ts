// The JSON Schema of a definition file, from the declarations of the built-in nodes and transitions.
import type { ValueType } from '../shared/definition.ts';
import { LIMITS } from '../shared/limits.ts';
import { VALUE_TYPES } from '../shared/values.ts';
import { FORMAT, VERSION } from '../src/main/files/file-format.ts';
import { builtInNodes, builtInTransitions, type Parts, type Pin } from '../src/worker/index.ts';
import { LENS_BOUNDS } from '../src/worker/core/pose/lens-bounds.ts';
import { summariesIn } from './summaries.ts';

type Schema = Record<string, unknown>;
type Schemas = Record<string, Schema>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const text = (description?: string): Schema => ({ type: 'string', minLength: 1, description });
const flag = (description: string): Schema => ({ type: 'boolean', description });
const seconds = (description: string, fallback?: number): Schema => ({ ...number(0), description, default: fallback });
const number = (minimum?: number, maximum?: number): Schema => ({ type: 'number', minimum, maximum });
const list = (items: Schema, more?: Schema): Schema => ({ type: 'array', items, ...more });
const byName = (each: Schema, description: string): Schema => ({
  type: 'object',
  additionalProperties: each,
  description,
});

const MUTE: Schema = { type: 'boolean', description: 'Turns it off, and keeps it in the list.' };

function object(properties: Schemas, required: string[] = []): Schema {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

/** The condition that `key` is given, and is `value`. */
function having(key: string, value: string): Schema {
  return { type: 'object', properties: { [key]: { const: value } }, required: [key] };
}

/** Unlike `anyOf`, a condition lets an editor report the one mistake, and not every alternative. */
function when(condition: Schema, met: Schema, otherwise?: Schema): Schema {
  // oxlint-disable-next-line unicorn/no-thenable -- the keyword is JSON Schema's
  return { if: condition, then: met, else: otherwise };
}

function literal({ type, options, min, max }: Omit<Pin, 'default'>): Schema {
  const part = number(min, max);
  const tuple = (length: number): Schema => list(part, { minItems: length, maxItems: length });
  const vector = (...axes: string[]): Schema[] => [
    tuple(axes.length),
    object(Object.fromEntries(axes.map((axis) => [axis, part])), axes),
  ];
  const literals: Record<ValueType | 'transition', Schema> = {
    number: part,
    boolean: { type: 'boolean' },
    choice: options ? { enum: options } : text(),
    vec2: { anyOf: vector('x', 'y') },
    vec3: { anyOf: [...vector('x', 'y', 'z'), part] },
    point: { anyOf: vector('x', 'y', 'z') },
    rotation: tuple(3),
    // A file cannot hold a handle.
    target: { type: 'null' },
    targets: { type: 'array', maxItems: 0 },
    string: { type: 'string' },
    curve: ref('curve'),
    path: ref('path'),
    transition: ref('blend'),
  };
  return literals[type as ValueType];
}

function input(pin: Pin): Schema {
  const names = {
    param: text("One of this camera's params."),
    variable: text("One of this camera's variables."),
    from: text('An output of an earlier node, as "id.output".'),
  };
  const source = object({
    ...names,
    default: { description: 'For when the parameter has no value.', allOf: [literal(pin)] },
  });
  const coordinate = { anyOf: [number(pin.min, pin.max), { ...object(names), allOf: [ref('source')] }] };
  const mixed = pin.type === 'vec3' ? [list(coordinate, { minItems: 3, maxItems: 3 })] : [];
  return { anyOf: [literal(pin), ...mixed, { ...source, allOf: [ref('source')] }] };
}

function pinsOf(pins: Record<string, Pin> = {}, valueOf: (pin: Pin) => Schema): [Schemas, required: string[]] {
  const entries = Object.entries(pins);
  const documented = entries.map(([name, pin]) => {
    const schema = valueOf(pin);
    const description = `${pin.doc ?? ''} (${pin.type})`.trim();
    // Draft 7 ignores whatever stands beside a `$ref`.
    return [name, { description, default: pin.default, ...(schema.$ref ? { allOf: [schema] } : schema) }];
  });
  // A pivot that is left out comes from an earlier node.
  const required = entries.filter(([name, pin]) => pin.required && name !== 'pivot').map(([name]) => name);
  return [Object.fromEntries(documented), required];
}

function node({
  inputs,
  outputs = {},
  parts,
}: {
  inputs?: Record<string, Pin>;
  outputs?: object;
  parts?: Parts;
}): Schema {
  const [properties, required] = pinsOf(inputs, input);
  const names = Object.keys(outputs).join(', ');
  const own = {
    node: {},
    id: { description: names ? `Its outputs are ${names}.` : undefined },
    mute: MUTE,
    ...properties,
  };
  if (!parts) return object(own, required);
  const [each, needed] = pinsOf(parts.inputs, input);
  if (parts.kind === 'channels') {
    const [channel] = Object.values(each);
    return { ...object({ ...own, mute: { anyOf: [MUTE, channel] } }, required), additionalProperties: channel };
  }
  const children = list(object({ mute: MUTE, ...each, nodes: ref('steps') }, [...needed, 'nodes']));
  return object({ ...own, children }, [...required, 'children']);
}

function transition({ inputs }: { inputs?: Record<string, Pin> }): Schema {
  const [properties, required] = pinsOf(inputs, literal);
  return object({ type: {}, duration: {}, ...properties }, required);
}

/** An object whose `key` names one of `types`, which decides the rest of it. */
function oneOfTypes<Type>(
  key: string,
  folder: string,
  types: Record<string, Type>,
  schemaOf: (type: Type) => Schema,
  common: Schemas,
): Schema {
  const summaries = summariesIn(folder);
  const names = Object.keys(types).map((name) => ({ const: name, description: summaries.get(name) }));
  const own = {
    type: 'string',
    pattern: '.:.',
    description: 'A name with a colon is the game\'s own, as "my:wobble".',
  };
  return {
    type: 'object',
    properties: { [key]: { anyOf: [...names, own] }, ...common },
    required: [key],
    allOf: Object.entries(types).map(([name, type]) => when(having(key, name), schemaOf(type))),
  };
}

function declarations(description: string, more?: Schemas): Schema {
  const properties = {
    type: { enum: VALUE_TYPES },
    default: {},
    required: flag('activate must be given a value.'),
    options: list(text(), { minItems: 1, description: 'The values of a choice.' }),
    ...more,
  };
  const allOf = VALUE_TYPES.map((type) =>
    when(having('type', type), {
      properties: { default: literal({ type }), options: type === 'choice' },
      required: type === 'choice' ? ['options'] : ['type'],
    }),
  );
  return { ...byName({ ...object(properties, ['type']), allOf }, description), propertyNames: { pattern: '^[^.]*$' } };
}

function path(): Schema {
  const points = list(literal({ type: 'point' }), { minItems: 2 });
  const shaped = {
    points,
    closed: flag('Whether it runs on from its last point to its first.'),
    kind: { enum: ['catmullRom', 'linear', 'bezier', 'hermite', 'bSpline', 'nurbs'], default: 'catmullRom' },
    alpha: { ...number(0, 1), default: 0.5, description: 'catmullRom: 0 is uniform, 0.5 centripetal, 1 chordal.' },
    tangents: list(literal({ type: 'vec3' }), { description: 'hermite: one for each point.' }),
    degree: { ...number(1, 7), type: 'integer', default: 3, description: 'For bSpline and nurbs.' },
    weights: list(number(0.001, 1000), { description: 'nurbs: one for each point.' }),
    knots: list(number(), { description: 'An open nurbs: as many as points + degree + 1.' }),
  };
  return { anyOf: [points, object(shaped, ['points'])] };
}

function definitions(): Schemas {
  const rig = {
    params: declarations('Values that the game gives, by name.'),
    variables: declarations('Values that "set" steps write, by name.', {
      resetEachFrame: flag('Goes back to its first value at the start of every tick.'),
    }),
    onStart: { description: 'Runs once, before the first tick.', allOf: [ref('steps')] },
    nodes: { description: 'They run in order, each changing the pose.', allOf: [ref('steps')] },
  };
  const setStep = object({ set: text('The variable to write.'), from: text('As "id.output".'), mute: MUTE }, [
    'set',
    'from',
  ]);
  const until = object({ from: text(), param: text(), variable: text(), above: number(), below: number() });
  return {
    source: { type: 'object', anyOf: ['param', 'variable', 'from'].map((key) => ({ required: [key] })) },
    curve: list(literal({ type: 'vec2' }), { minItems: 1 }),
    path: path(),
    node: oneOfTypes('node', 'nodes', builtInNodes, node, {
      id: { ...text('Names the node for wires, watches and live edits.'), pattern: '^[^.#]+$' },
    }),
    steps: list(when({ type: 'object', required: ['set'] }, setStep, ref('node')), { maxItems: LIMITS.nodes }),
    blend: oneOfTypes('type', 'transitions', builtInTransitions, transition, { duration: seconds('Seconds.', 0.5) }),
    transition: when({ type: 'object' }, ref('blend'), { const: 'cut' }),
    camera: object(
      {
        ...rig,
        enter: { description: 'The transition to this camera.', allOf: [ref('transition')] },
        exit: { description: 'The transition from it, which outranks the next "enter".', allOf: [ref('transition')] },
        tags: list(text(), { description: 'Modifiers choose cameras by these.' }),
        scale: { type: 'number', minimum: 0.001, maximum: 10_000, description: "The world's units in a metre." },
      },
      ['nodes'],
    ),
    patch: object(
      {
        ...rig,
        fadeIn: seconds('Seconds.', 0.2),
        fadeOut: seconds('Seconds.', 0.2),
        duration: seconds('Seconds until it starts to fade out. By default it stays.'),
        endOnCameraChange: flag('Fades out when its context gets another camera.'),
        until: { ...until, allOf: [ref('source')], description: 'Fades out once a value is true, or passes a bound.' },
      },
      ['nodes'],
    ),
  };
}

const transitionFor = (description: string): Schema => ({ description, allOf: [ref('transition')] });
const SHARED_PARAMS = byName({}, 'Parameters for each camera that has one of that name. The game adds the targets.');

/** A list of shots or rules, each of which names a camera. */
function entries(properties: Schemas, required: string[] = []): Schema {
  const common = {
    camera: text('The name of a camera.'),
    params: byName({}, "Values for this camera's parameters."),
    transition: transitionFor('The transition to this camera.'),
  };
  return list(object({ ...common, ...properties }, ['camera', ...required]), { minItems: 1, maxItems: LIMITS.shots });
}

function sequence(): Schema {
  const parts = [seconds('Seconds into the shot.'), {}, { enum: ['linear', 'smooth', 'hold'] }];
  const key = { type: 'array', items: parts, minItems: 2, maxItems: 3 };
  const shot = {
    duration: {
      ...number(0.001),
      description: "Seconds, from the start of its transition to that of the next shot's.",
    },
    keys: byName(
      list(key, { minItems: 1 }),
      'For each parameter: [seconds, value, how it is reached], in rising order.',
    ),
  };
  const properties = {
    context: text('Any but the base. It is popped at the end.'),
    shots: entries(shot, ['duration']),
    params: SHARED_PARAMS,
    loop: flag('Starts again at the end.'),
    exit: transitionFor('The transition at the end.'),
  };
  return object(properties, ['context', 'shots']);
}

function selection(): Schema {
  const point = literal({ type: 'point' });
  const box = object({ min: point, max: point }, ['min', 'max']);
  const ball = object({ center: point, radius: number(0) }, ['center', 'radius']);
  const rule = {
    priority: { ...number(), default: 0, description: 'The highest wins.' },
    when: { anyOf: [text(), list(text())], description: 'It holds only in these states.' },
    volume: { anyOf: [box, ball], description: 'It holds only while the subject is inside.' },
  };
  const clearest = object({ distance: number(0), offset: literal({ type: 'vec3' }), radius: number(0) });
  const properties = {
    context: text('The base by default.'),
    rules: entries(rule),
    params: SHARED_PARAMS,
    transition: transitionFor('For the rules that name none.'),
    state: { anyOf: [text(), { type: 'null' }], description: 'The state that it starts in.' },
    hysteresis: {
      ...number(0),
      default: 0.5,
      description: 'Metres that the subject may stray from the current volume.',
    },
    minShotLength: seconds('Seconds that a choice lasts at least: 0, or 1 with "clearest".'),
    delay: seconds('Seconds that a rule must stay best before it takes over.', 0),
    clearest: {
      anyOf: [{ type: 'boolean' }, clearest],
      description: 'Prefers the camera that sees most of the subject.',
    },
  };
  return object(properties, ['rules']);
}

export function makeSchema(): Schema {
  const lens = (key: 'fov' | 'near' | 'far', fallback: number, description: string): Schema => ({
    ...literal({ type: 'number', ...LENS_BOUNDS[key] }),
    default: fallback,
    description,
  });
  const blend = object({ from: text(), to: text(), transition: ref('transition') }, ['from', 'to', 'transition']);
  const sections = {
    $schema: text(),
    format: { const: FORMAT },
    version: { enum: [1, VERSION], description: 'Sequences, selections and muted nodes came with version 2.' },
    contexts: list(text(), { minItems: 1, uniqueItems: true, default: ['gameplay'], description: 'The base first.' }),
    clocks: byName({ enum: ['game', 'real'] }, 'By context. The "real" clock runs while the game is paused.'),
    lens: object({
      fov: lens('fov', 50, 'Vertical, in degrees.'),
      near: lens('near', 0.1, 'Metres.'),
      far: lens('far', 2000, 'Metres.'),
    }),
    cameras: { ...byName(ref('camera'), 'Camera types, by name.'), maxProperties: LIMITS.cameraTypes },
    blends: list(blend, { description: 'Transitions for exact pairs of cameras.' }),
    patches: byName(ref('patch'), 'Lists of nodes for addPatch, by name.'),
    sequences: byName(sequence(), 'Cut-scenes for playSequence, by name.'),
    selections: byName(selection(), 'Rules for select, by name.'),
  };
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'dollygrip cameras',
    // With these two, VS Code accepts in a .json file what the parser does.
    allowComments: true,
    allowTrailingCommas: true,
    ...object(sections, ['format', 'version', 'cameras']),
    definitions: definitions(),
  };
  // Drops the keys that have no value.
  return JSON.parse(JSON.stringify(schema)) as Schema;
}
