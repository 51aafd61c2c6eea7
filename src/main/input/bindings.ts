// The names of controls and actions, the built-in schemes, and the checks on a game's own bindings.

import { checkKeys, checkList, checkName, fail, unknownName } from '../../../shared/errors.js';

type Drag = 'Mouse0' | 'Mouse1' | 'Mouse2' | 'Touch' | 'TwoFingers';

/** Each is a `KeyboardEvent.code`, a way to push a stick such as `RightStickUp`, or a pad's `Button0` to `Button31`. */
type Held = readonly string[];

/** What drives each action. `turn`, `pan` and `zoom` go by the distance moved; the others by the time held. */
export interface InputBindings {
  turn?: readonly (Drag | 'Wheel' | 'Twist')[];
  pan?: readonly (Drag | 'Wheel')[];
  zoom?: readonly ('Wheel' | 'Pinch')[];
  turnLeft?: Held;
  turnRight?: Held;
  turnDown?: Held;
  turnUp?: Held;
  panLeft?: Held;
  panRight?: Held;
  panDown?: Held;
  panUp?: Held;
  zoomOut?: Held;
  zoomIn?: Held;
  /** Speeds up the held pans and zooms. */
  boost?: Held;
}

export type Bindings = Readonly<Required<InputBindings>>;

/** The actions that act for as long as a key or a stick is held. Devices report them by their index in this list. */
export const RATE_ACTIONS = [
  'turnLeft',
  'turnRight',
  'turnDown',
  'turnUp',
  'panLeft',
  'panRight',
  'panDown',
  'panUp',
  'zoomOut',
  'zoomIn',
  'boost',
] as const;

/** The stick directions, in the order of a standard pad's axes, with the negative direction first. */
export const STICKS: readonly string[] = [
  'LeftStickLeft',
  'LeftStickRight',
  'LeftStickUp',
  'LeftStickDown',
  'RightStickLeft',
  'RightStickRight',
  'RightStickUp',
  'RightStickDown',
];

export const PAD_BUTTON: RegExp = /^Button([12]?\d|3[01])$/;

const DRAGS = ['Mouse0', 'Mouse1', 'Mouse2', 'Touch', 'TwoFingers'];
const GESTURES: Record<string, string[] | undefined> = {
  turn: [...DRAGS, 'Wheel', 'Twist'],
  pan: [...DRAGS, 'Wheel'],
  zoom: ['Wheel', 'Pinch'],
};

const LOOK: Bindings = {
  turn: ['Mouse0', 'Mouse2', 'Touch'],
  pan: [],
  zoom: ['Wheel', 'Pinch'],
  turnLeft: ['RightStickLeft'],
  turnRight: ['RightStickRight'],
  turnDown: ['RightStickDown'],
  turnUp: ['RightStickUp'],
  panLeft: [],
  panRight: [],
  panDown: [],
  panUp: [],
  zoomOut: [],
  zoomIn: [],
  boost: [],
};

const ORBIT: Bindings = {
  turn: ['Mouse0', 'Touch'],
  pan: ['Mouse1', 'Mouse2', 'TwoFingers'],
  zoom: LOOK.zoom,
  turnLeft: ['ArrowLeft', 'RightStickLeft'],
  turnRight: ['ArrowRight', 'RightStickRight'],
  turnDown: ['ArrowDown', 'RightStickDown'],
  turnUp: ['ArrowUp', 'RightStickUp'],
  panLeft: ['LeftStickLeft'],
  panRight: ['LeftStickRight'],
  panDown: ['LeftStickDown'],
  panUp: ['LeftStickUp'],
  zoomOut: ['Minus', 'NumpadSubtract', 'Button6'],
  zoomIn: ['Equal', 'NumpadAdd', 'Button7'],
  boost: [],
};

const MAP: Bindings = {
  ...LOOK,
  turn: ['Mouse1', 'Mouse2', 'Twist'],
  pan: ['Mouse0', 'Touch', 'TwoFingers'],
  panLeft: ['KeyA', 'ArrowLeft', 'LeftStickLeft'],
  panRight: ['KeyD', 'ArrowRight', 'LeftStickRight'],
  panDown: ['KeyS', 'ArrowDown', 'LeftStickDown'],
  panUp: ['KeyW', 'ArrowUp', 'LeftStickUp'],
  zoomOut: ORBIT.zoomOut,
  zoomIn: ORBIT.zoomIn,
};

/** To a `fly` node, a zoom is a move ahead. */
const FLY: Bindings = {
  ...LOOK,
  pan: ['Mouse1', 'TwoFingers'],
  panLeft: MAP.panLeft,
  panRight: MAP.panRight,
  panDown: ['KeyQ', 'Button6'],
  panUp: ['KeyE', 'Button7'],
  zoomOut: MAP.panDown,
  zoomIn: MAP.panUp,
  boost: ['ShiftLeft', 'ShiftRight', 'Button10'],
};

export type Scheme = 'look' | 'orbit' | 'map' | 'fly';

export const SCHEMES: Record<Scheme, Bindings> = { look: LOOK, orbit: ORBIT, map: MAP, fly: FLY };

/**
 * Checks a game's bindings, and returns a copy. An action given as `undefined` stays so, to undo an earlier binding.
 */
export function checkBindings(value: unknown, path: string): InputBindings {
  const given = Object.entries(checkKeys(value, Object.keys(LOOK), path, 'no such action'));
  const checked = given.map(([action, list]) => {
    if (list === undefined) return [action, list];
    const at = `${path}.${action}`;
    return [action, checkList(list, at).map((name, i) => checkSource(name, action, `${at}[${i}]`))];
  });
  return Object.fromEntries(checked) as InputBindings;
}

/** Lays a game's bindings over a scheme. A control that the game has bound loses the action that the scheme gave it. */
export function resolveBindings(scheme: Bindings, given: InputBindings): Bindings {
  const taken = new Set<string | undefined>(Object.values(given).flat());
  const lists = Object.entries(scheme).map(([action, usual]: [string, Held]) => {
    const list = given[action as keyof Bindings] ?? usual.filter((name) => !taken.has(name));
    return [action, Object.freeze(list)];
  });
  return Object.freeze(Object.fromEntries(lists) as Bindings);
}

function checkSource(value: unknown, action: string, path: string): string {
  const name = checkName(value, path);
  const gestures = GESTURES[action];
  if (gestures) {
    if (!gestures.includes(name)) unknownName(path, `"${name}" cannot drive ${action}`, name, gestures);
  } else if (/^(Mouse\d|Touch|TwoFingers|Wheel|Pinch|Twist)$/.test(name)) {
    fail(path, `"${name}" gives a distance, not a rate; bind it to turn, pan or zoom`);
  } else if (/stick|^(Left|Right)/i.test(name)) {
    if (!STICKS.includes(name)) unknownName(path, `no stick "${name}"`, name, STICKS);
  } else if (name.startsWith('Button') ? !PAD_BUTTON.test(name) : !/^[A-Z][A-Za-z\d]+$/.test(name)) {
    fail(path, `"${name}" is no key's code, such as "KeyW", and no pad's button, "Button0" to "Button31"`);
  }
  return name;
}
