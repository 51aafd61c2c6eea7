// The nodes and transitions that a service's worker has, with their pins. The default worker is built without
// descriptions, so those of the built-in ones come with the inspector.

import { own } from '../../../../shared/errors.js';
import type { ValueType } from '../../../../shared/definition.js';
import type { Pins } from '../../../worker/core/authoring/pin.js';
import type { CatalogDescription, Declaration } from '../../../worker/features/inspection/reporter.js';
import { BUILT_IN_DOCS, type Docs } from './built-in-docs.js';

export interface CatalogPin {
  readonly name: string;
  /** Only a transition has inputs of the type `transition`. */
  readonly type: ValueType | 'transition';
  readonly default?: unknown;
  readonly options?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** The input that this one may not be above. */
  readonly atMost?: string;
  /** Whether the camera's `scale` multiplies its default. */
  readonly inMetres?: boolean;
  readonly required?: boolean;
  readonly doc?: string;
}

/** One type of node or transition. Every transition also takes a `duration`, which is not among its inputs. */
export interface CatalogEntry {
  readonly name: string;
  /** What a built-in one is for, such as `position` or `lens`. It is `own` for a game's own. */
  readonly purpose: string;
  /** One sentence, with code between backticks. It is empty for a game's own. */
  readonly description: string;
  readonly inputs: readonly CatalogPin[];
  readonly outputs: readonly CatalogPin[];
  /** The inputs of each child, or the one input of each channel. */
  readonly parts?: { readonly kind: 'children' | 'channels'; readonly inputs: readonly CatalogPin[] };
}

/** Both maps go by the names that definitions use. */
export interface Catalog {
  readonly nodes: ReadonlyMap<string, CatalogEntry>;
  readonly transitions: ReadonlyMap<string, CatalogEntry>;
}

export function readCatalog(description: CatalogDescription): Catalog {
  const entries = (kind: keyof Catalog): Map<string, CatalogEntry> =>
    new Map(description[kind].map(([name, pins]) => [name, entryOf(name, pins, own(BUILT_IN_DOCS[kind], name))]));
  return { nodes: entries('nodes'), transitions: entries('transitions') };
}

function entryOf(name: string, { inputs, outputs, parts }: Declaration, builtIn: Docs | undefined): CatalogEntry {
  // A game may give a node of its own the name of a built-in one.
  const docs =
    builtIn && sameNames(inputs, builtIn.inputs) && sameNames(outputs, builtIn.outputs) ? builtIn : undefined;
  return {
    name,
    purpose: docs?.purpose ?? 'own',
    description: docs?.description ?? '',
    inputs: pinsOf(inputs, docs?.inputs),
    outputs: pinsOf(outputs, docs?.outputs),
    parts: parts && { kind: parts.kind, inputs: pinsOf(parts.inputs, docs?.parts) },
  };
}

function sameNames(a: object = {}, b: object = {}): boolean {
  return Object.keys(a).join() === Object.keys(b).join();
}

/** An infinite bound arrives as null, since the pins have been through JSON. */
function pinsOf(pins: Pins = {}, docs: Record<string, string> = {}): CatalogPin[] {
  return Object.entries(pins).map(([name, { type, options, min, max, atMost, inMetres, required, ...pin }]) => ({
    name,
    type: type as CatalogPin['type'],
    default: pin.default,
    options,
    min: min ?? undefined,
    max: max ?? undefined,
    atMost,
    inMetres,
    required,
    doc: pin.doc ?? (own(docs, name) || undefined),
  }));
}
