// The rows of a node's inputs. What a row edits depends on where the definition says that the value comes from.

import { isRecord } from '../../../../shared/errors.js';
import { brief } from '../common/brief.js';
import { AXES } from '../common/numbers.js';
import { splitKey } from '../common/pin-keys.js';
import { isTarget, shapeOf } from '../common/pin-types.js';
import type { Draft } from '../document/camera-document.js';
import { disconnect, toParameter } from '../document/graph-edits.js';
import { writeAt } from '../document/input-edits.js';
import { writtenAt, type Owner } from '../document/written.js';
import type { Editor } from '../editor.js';
import { rangeOf } from '../fields/numbers.js';
import { createRow } from '../fields/row.js';
import { startOf } from '../fields/start-values.js';
import type { CatalogPin } from '../model/catalog.js';
import type { Graph, GraphNode, GraphPin } from '../model/types.js';
import { addNote, addTool, createWrittenEntry, type Described, type Entry } from './entry.js';
import { startingCurve } from './in-use.js';
import { createParamEntry } from './param-entry.js';
import { WrittenValue } from './written-value.js';

/** One row, as plain data. The rows are made again when this changes. */
export interface InputPlan extends Described {
  readonly key: string;
  readonly part?: number;
  /** The node's type. */
  readonly node?: string;
  /** The parameter that feeds it. */
  readonly param?: string;
  /** In words, whatever else feeds it. */
  readonly wire?: string;
  /** Whether the definition leaves that wire unsaid. */
  readonly implicit?: boolean;
}

function helpFor(pin: GraphPin): string {
  const facts = [pin.type, rangeOf(pin), pin.default !== undefined && `${brief(pin, pin.default)} by default`];
  return `${pin.doc?.replaceAll('`', '') ?? ''} (${facts.filter(Boolean).join('; ')})`.trim();
}

function outputName({ nodes }: Graph, key: string | undefined): string | undefined {
  const node = nodes.find(({ outputs }) => outputs.some((output) => output.key === key));
  return node && `${node.id ?? node.type}.${node.outputs.find((output) => output.key === key)!.name}`;
}

export function planParam(pin: GraphPin): InputPlan {
  return { key: pin.key, name: pin.name, shape: shapeOf(pin), help: helpFor(pin), param: pin.name };
}

export function planVariable(pin: GraphPin): InputPlan {
  return { key: pin.key, name: pin.name, shape: shapeOf(pin), help: helpFor(pin), wire: 'its set steps' };
}

/** @param declared The node's inputs in the catalog. */
export function planInputs(
  editor: Editor,
  owner: Owner,
  graph: Graph,
  node: GraphNode,
  declared: readonly CatalogPin[] = [],
): InputPlan[] {
  function withSource(plan: InputPlan, written: unknown, pin: GraphPin): InputPlan {
    const { from, variable, param } = isRecord(written) ? written : ({} as Record<string, unknown>);
    if (typeof from === 'string') return { ...plan, wire: from };
    if (typeof variable === 'string') return { ...plan, wire: `variable ${variable}` };
    const fed = graph.params.find(({ name }) => name === param);
    // The control edits the parameter, so it takes that one's type and limits.
    if (typeof param === 'string') return { ...plan, param, shape: shapeOf(fed ?? pin) };
    const unsaid = written === undefined && graph.wires.some(({ to, implicit }) => implicit && to === pin.key);
    return unsaid ? { ...plan, wire: outputName(graph, pin.from), implicit: true } : plan;
  }

  return node.inputs.flatMap((pin): InputPlan[] => {
    const written = writtenAt(editor.document.value, owner, pin.key);
    const { key, name } = pin;
    const own = declared.find((each) => each.name === name) ?? pin;
    const shape = { ...shapeOf(own), start: startingCurve(node.type, name) };
    const plan = { key, name, shape, help: helpFor(pin), node: node.type };
    const isMixed = pin.type === 'vec3' && Array.isArray(written) && written.some(isRecord);
    if (!isMixed) return [withSource(plan, written, pin)];
    const one = { ...shape, type: 'number', required: true };
    return AXES.map((axis, part) =>
      withSource({ ...plan, name: `${name} ${axis}`, shape: one, part }, written[part], pin),
    );
  });
}

/** Makes a row that only shows a value: one that comes by a wire, or a target, which only the game can give. */
function createFedEntry(parent: Element, written: WrittenValue, plan: InputPlan): Entry {
  const { name, help, wire, param, implicit } = plan;
  const reset = (): Promise<void> => written.reset(`Reset ${name}`);
  const row = createRow(parent, { name, help, shape: { type: 'readout' }, edit: async () => {}, reset });
  const isInput = plan.node !== undefined;
  const source = wire
    ? `← ${wire}${implicit ? ', automatically' : ''}`
    : param && isInput
      ? `← parameter ${param}`
      : '';
  addNote(row)(source);
  return {
    row,
    update(current) {
      const pin = current.pin(written.key);
      const value = written.pick(current.subject.values?.get(written.key));
      row.show(pin && (wire || param) ? brief(pin, value) : undefined, 'not set');
      row.mark(written.changed);
    },
  };
}

function createLiteralEntry(editor: Editor, parent: Element, written: WrittenValue, plan: InputPlan): Entry {
  const entry = createWrittenEntry(editor, parent, written, plan, (current) => current.fallback(written.key));
  const note = addNote(entry.row);
  return {
    row: entry.row,
    update(current) {
      entry.update(current);
      const pin = current.pin(written.key);
      const live = current.subject.values?.get(written.key);
      const tags = (writtenAt(editor.document.value, written.owner, 'tags') ?? []) as string[];
      const isModified = current.view?.modifiers.some(
        (modifier) =>
          written.owner.kind === 'camera' &&
          modifier.node === plan.node &&
          modifier.inputs.includes(pin?.name ?? '') &&
          (!modifier.tags || modifier.tags.some((tag) => tags.includes(tag))),
      );
      note(isModified && live !== undefined ? `A modifier makes this ${brief(pin!, written.pick(live))} for now.` : '');
    },
  };
}

export function createInputEntry(editor: Editor, parent: Element, owner: Owner, plan: InputPlan): Entry {
  const { key, name, param, wire, part, implicit } = plan;
  let inUse: unknown;
  const written = new WrittenValue(editor, owner, key, part);
  const isInput = plan.node !== undefined;
  const entry =
    wire || isTarget(plan.shape)
      ? createFedEntry(parent, written, plan)
      : param === undefined
        ? createLiteralEntry(editor, parent, written, plan)
        : createParamEntry(editor, parent, { owner, param, input: isInput ? written : undefined }, plan);
  if (!isInput) return entry;
  const isFed = wire !== undefined || param !== undefined;
  const { document: doc, live } = editor;
  if (implicit) {
    const fix = (): Promise<void> => written.write(`Set ${name}`, inUse ?? startOf(plan.shape, editor));
    addTool(entry.row, '⊘', `Give ${name} a value of its own`, fix);
  } else if (isFed) {
    const cut = (draft: Draft): void => disconnect(draft, owner, key, live.catalog!, doc.saved);
    // The parts of a vector are cut all together.
    const whole = part === undefined ? name : splitKey(key).name;
    addTool(entry.row, '⊘', `Disconnect ${whole}`, () => doc.edit(`Disconnect ${whole}`, cut));
  } else if (part === undefined) {
    const declare = (draft: Draft): void => {
      // Where the node has no default, the parameter takes the value in use, so that the picture stays as it is.
      if (written.value === undefined) writeAt(draft, owner, key, inUse);
      toParameter(draft, owner, key, live.catalog!);
    };
    addTool(entry.row, '◇', `Make ${name} a parameter`, () => doc.edit(`Make ${name} a parameter`, declare));
  }
  return {
    row: entry.row,
    update(current) {
      inUse = implicit ? current.live(key) : current.fallback(key);
      entry.update(current);
    },
  };
}
