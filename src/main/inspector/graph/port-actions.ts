// What the user can do to a port: wire it from a list, cut it, and rename or remove a parameter.

import { ask } from '../common/question.js';
import { openSearchList, type Option } from '../common/search-list.js';
import { removeDeclared, renameDeclared } from '../document/camera-edits.js';
import { disconnect, toParameter, toVariable, whyNoParameter, whyNoWire, wire } from '../document/graph-edits.js';
import { labelOf, sourcesOf, type Outline, type Port } from '../document/outline.js';
import { removeChannel } from '../document/step-edits.js';
import { definitionOf } from '../document/written.js';
import type { Change, GraphState } from './graph-state.js';

/** Puts the two ends of a wire in order, whichever the user began with. */
function endsOf(held: Port, other: Port): [from: Port, to: Port] {
  return held.kind === 'input' ? [other, held] : [held, other];
}

/** Whether a port is on the other side from `held`, whatever their types. */
export function faces(held: Port, other: Port): boolean {
  const [from, to] = endsOf(held, other);
  return from.kind !== 'input' && (to.kind === 'input' || (to.kind === 'variable' && from.kind === 'output'));
}

export function refusalOf(outline: Outline, held: Port, other: Port): string | undefined {
  return whyNoWire(outline, ...endsOf(held, other));
}

export function join(page: GraphState, held: Port, other: Port): Promise<void> {
  const [from, to] = endsOf(held, other);
  return page.edit(`Wire ${labelOf(to)}`, (draft, owner, catalog) => wire(draft, owner, from.key, to.key, catalog));
}

export function cutWire(page: GraphState, input: Port): Promise<void> {
  const { document } = page.editor;
  return page.edit(`Disconnect ${labelOf(input)}`, (draft, owner, catalog) =>
    disconnect(draft, owner, input.key, catalog, document.saved),
  );
}

function optionFor(port: Port): Pick<Option, 'name' | 'description' | 'type'> {
  const { step, kind, name, doc = '', type } = port;
  const holder = step ? ((step.written.id as string | undefined) ?? step.title) : `${kind}s`;
  return { name: `${holder}.${name}`, description: doc, type };
}

/**
 * Lists the ports that a wire from `held` could go to, with the reason beside each that does not fit.
 * @param among Keeps the list to these ports. Without it, the list has the other things to do with `held` too.
 */
export function openWireList(page: GraphState, held: Port, anchor: HTMLElement, among?: readonly Port[]): void {
  const { editor } = page;
  const { outline } = page.diagram!;
  const others = (among ?? [...outline.ports.values()]).filter((other) => faces(held, other));
  const wires = others.map((other) => ({
    ...optionFor(other),
    refusal: refusalOf(outline, held, other),
    choose: () => void editor.attempt(join(page, held, other)),
  }));
  const options = [...wires, ...(among ? [] : otherOptions(page, held))];
  const label = `Wire ${labelOf(held)} ${held.kind === 'input' ? 'from' : 'to'}`;
  const isInput = held.kind === 'input';
  openSearchList(page.popup, anchor, {
    label,
    options: isInput ? [...options.slice(wires.length), ...wires] : options,
  });
}

function otherOptions(page: GraphState, port: Port): Option[] {
  const { editor } = page;
  const option = (name: string, description: string, change: Change): Option => ({
    name,
    description,
    choose: () => void editor.attempt(page.edit(`${name} for ${labelOf(port)}`, change)),
  });
  if (port.kind === 'output') {
    const store: Change = (draft, owner, catalog) => void toVariable(draft, owner, port.key, catalog);
    return [option('New variable', 'Keeps it from frame to frame, so that an earlier node can read it.', store)];
  }
  if (port.kind !== 'input') return [];
  if (sourcesOf(port).length > 0) {
    const choose = (): void => void editor.attempt(cutWire(page, port));
    return [{ name: 'Disconnect', description: 'Gives it a plain value again.', choose }];
  }
  if (whyNoParameter(page.diagram!.outline, port)) return [];
  const expose: Change = (draft, owner, catalog) => void toParameter(draft, owner, port.key, catalog);
  return [option('New parameter', 'Lets the game, or a sequence, set it. It keeps its value as the default.', expose)];
}

/** Lists the inputs that a card does not show, and goes on to wire the chosen one. */
export function openUnsetList(page: GraphState, ports: readonly Port[], anchor: HTMLElement): void {
  const options = ports.map((port) => ({ ...optionFor(port), choose: () => openWireList(page, port, anchor) }));
  openSearchList(page.popup, anchor, { label: 'Choose an input to wire', options });
}

/** Warns if the game's code may know a parameter or a variable by its name. */
function warningFor(page: GraphState, { kind, name }: Port): string | undefined {
  const { owner } = page.diagram!;
  if (!Object.hasOwn(definitionOf(page.editor.document.saved, owner)?.[`${kind}s`] ?? {}, name)) return undefined;
  return `If the game's code gives "${name}" a value, change that call too. It works until the page is loaded again.`;
}

export function renamePort(page: GraphState, port: Port, anchor: HTMLElement): void {
  if (port.step) return;
  ask(page.popup, anchor, {
    title: `Rename ${labelOf(port)}`,
    warning: warningFor(page, port),
    name: port.name,
    verb: 'Rename',
    answer: (name) =>
      page.edit(`Rename ${port.name}`, (draft, owner, catalog) =>
        renameDeclared(draft, owner, port.key, name, catalog),
      ),
  });
}

/** Removes a parameter, a variable or a channel. */
export async function removePort(page: GraphState, port: Port, anchor: HTMLElement): Promise<void> {
  const remove = port.step ? removeChannel : removeDeclared;
  const answer = (): Promise<void> =>
    page.edit(`Remove ${port.name}`, (draft, owner, catalog) => remove(draft, owner, port.key, catalog));
  const warning = port.step ? undefined : warningFor(page, port);
  if (warning) ask(page.popup, anchor, { title: `Remove ${labelOf(port)}`, warning, verb: 'Remove', answer });
  else await answer();
}
