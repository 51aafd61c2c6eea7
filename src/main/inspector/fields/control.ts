// What a row and the control inside it know of each other.

import type { InspectorModel } from '../model/index.js';

/** What a control needs to know of an input or a parameter. */
export interface FieldShape {
  /** A value type, `'transition'`, or `'readout'` for a text that cannot be edited. */
  readonly type: string;
  /** Inclusive bounds, on a number or on each part of a vector. */
  readonly min?: number;
  readonly max?: number;
  readonly options?: readonly string[];
  /** Whether it takes whole numbers only. */
  readonly whole?: boolean;
  /** Whether it must have a value, so that the control does not offer to take it out. */
  readonly required?: boolean;
  /** For a transition: whether another one wraps it, so that it cannot be a cut. */
  readonly wrapped?: boolean;
  /** For a curve that has no points yet: the one to start with. */
  readonly start?: unknown;
}

/** The part of the editor that knows the transition types, and where the game's origin is. */
export interface FieldSource {
  readonly live: InspectorModel;
  readonly shown: InspectorModel;
}

export interface RowOptions {
  readonly name: string;
  /** What to show in place of the name, if that is too long. */
  readonly label?: string;
  readonly shape: FieldShape;
  /** Is shown as the name's tooltip. */
  readonly help?: string;
  /**
   * Pass the editor for a transition, which needs its list of types, and for a point or a path. Places are then shown
   * as the game sees them, while `show` and `edit` have them as written, before any `shiftOrigin`.
   */
  readonly editor?: FieldSource;
  /** Undefined takes the value out. The edits of one drag have the same `gesture`. A rejection is shown in the row. */
  readonly edit: (value: unknown, gesture?: object) => Promise<unknown>;
  /** Takes a drag back, when Esc ends it. Without this, the drag's last edit puts the old value back. */
  readonly cancel?: (gesture: object) => unknown;
  /** Puts the saved value back. Its button is there while `mark` says that the value has changed. */
  readonly reset?: () => Promise<unknown>;
}

export interface Row {
  readonly element: HTMLElement;
  /** A place beside the name for small buttons. */
  readonly tools: HTMLElement;
  /** Shows a value, or else the fallback, dimmed. A field that is in use is left alone. */
  show(value: unknown, fallback?: unknown): void;
  /** Marks the value as changed since it was saved, or not. */
  mark(changed: boolean): void;
  /** Shows in the row why a promise rejects, if it does. */
  attempt(work: () => unknown): void;
  /** Clears the message. */
  clear(): void;
  dispose(): void;
}

export interface PartOptions extends Pick<RowOptions, 'name' | 'label' | 'shape' | 'help'> {
  /** Returns the whole value, with this part changed. It may throw, to say why the part will not do. */
  readonly put: (part: unknown) => unknown;
}

/** The row, as its control sees it. */
export interface Host {
  readonly name: string;
  readonly shape: FieldShape;
  readonly editor?: FieldSource;
  /** Aborts when the row is disposed. */
  readonly signal: AbortSignal;
  /** Asks for a change, where undefined takes the value out. The row says why if that is refused. */
  readonly edit: (value: unknown, gesture?: object) => void;
  /** Takes back every edit of one drag. */
  readonly cancel: (gesture: object) => void;
  /** Says why nothing has changed. An empty text clears the message. */
  readonly refuse: (why: string) => void;
  /** Makes a row for one part of the value. It is reset and disposed along with this one. */
  readonly part: (parent: Element, options: PartOptions) => Row;
}

export interface Control {
  /** Goes beside the name. */
  readonly beside?: HTMLElement;
  /** Goes under the name, across the whole row. */
  readonly below?: HTMLElement;
  /**
   * @param value The value in use, in the form that definitions have, or undefined if there is none.
   * @param isSet False if that value is only a fallback.
   */
  show(value: unknown, isSet: boolean): void;
  /** Drops anything that was typed and has not been applied. */
  forget?(): void;
}
