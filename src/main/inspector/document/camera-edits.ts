// Edits to whole cameras and patches, and to the names in them that blends, sequences and selections refer to. Each
// changes a draft, or throws a plain reason.

import { own } from '../../../../shared/errors.js';
import { freeName, put, renameKey } from '../common/records.js';
import type { Catalog } from '../model/catalog.js';
import type { Draft } from './camera-document.js';
import { cut, undeclare } from './graph-edits.js';
import { Outline, sourcesOf, type Source, type Written } from './outline.js';
import { definitionOf, type Owner } from './written.js';

/** A sequence or a selection, with its shots or its rules. */
interface Manager {
  readonly label: string;
  readonly params: Written | undefined;
  readonly entries: { camera: string; params?: Written; keys?: Written }[];
}

/** Adds a camera or a patch under `name`, or under that name with a number if it is taken. Returns the name. */
export function addCamera(draft: Draft, { kind, name }: Owner, definition: object): string {
  const section = sectionOf(draft, kind);
  const free = freeName(name, Object.keys(section));
  put(section, free, JSON.parse(JSON.stringify(definition)));
  return free;
}

/** Returns the copy's name. */
export function copyCamera(draft: Draft, owner: Owner): string {
  return addCamera(draft, owner, existing(draft, owner));
}

/** The blends, sequences and selections that name a camera follow it. */
export function renameCamera(draft: Draft, owner: Owner, name: string): void {
  existing(draft, owner);
  if (name === owner.name) return;
  const section = sectionOf(draft, owner.kind);
  if (name === '') throw new Error(`A ${owner.kind} needs a name.`);
  if (Object.hasOwn(section, name)) throw new Error(`There is already a ${owner.kind} named "${name}".`);
  renameKey(section, owner.name, name);
  if (owner.kind === 'patch') return;
  for (const blend of draft.blends ?? []) {
    for (const end of ['from', 'to'] as const) if (blend[end] === owner.name) blend[end] = name;
  }
  for (const entry of managersOf(draft).flatMap(({ entries }) => entries)) {
    if (entry.camera === owner.name) entry.camera = name;
  }
}

/** Its blends go with it. It is refused while a sequence or a selection uses it. */
export function deleteCamera(draft: Draft, owner: Owner): void {
  existing(draft, owner);
  const users = usersOf(draft, owner).map(({ label }) => label);
  if (users.length > 0) throw new Error(`"${owner.name}" is used by ${users.join(' and ')}. Take it out there first.`);
  put(sectionOf(draft, owner.kind), owner.name, undefined);
  if (owner.kind === 'camera' && draft.blends) {
    draft.blends = draft.blends.filter(({ from, to }) => from !== owner.name && to !== owner.name);
  }
}

/**
 * Renames a parameter or a variable. Its wires follow it, and so do the shots and rules that give it a value.
 * @param key Such as `params.fov`.
 */
export function renameDeclared(draft: Draft, owner: Owner, key: string, name: string, catalog: Catalog): void {
  const outline = new Outline(draft, owner, catalog);
  const { kind: portKind, name: old } = outline.port(key);
  const kind = portKind as 'param' | 'variable';
  if (name === old) return;
  if (name === '' || name.includes('.')) throw new Error('A name cannot be empty, or contain a dot.');
  if (outline.ports.has(`${kind}s.${name}`)) throw new Error(`"${name}" is taken.`);
  renameKey(outline.definition[`${kind}s`] as Written, old, name);
  const sources = [...outline.inputs.flatMap(sourcesOf), (outline.definition.until ?? {}) as Source];
  for (const source of sources) if (source[kind] === old) source[kind] = name;
  if (kind === 'param') return redirect(draft, owner, old, name);
  for (const { kind: is, written } of outline.steps) if (is === 'set' && written.set === old) written.set = name;
}

/** Removes a parameter or a variable. The inputs that it fed keep its default. */
export function removeDeclared(draft: Draft, owner: Owner, key: string, catalog: Catalog): void {
  const outline = new Outline(draft, owner, catalog);
  const port = outline.port(key);
  const kind = port.kind as 'param' | 'variable';
  for (const input of outline.inputs) {
    const { kind: is, written, list } = input.step!;
    if (is === 'set' && kind === 'variable' && written.set === port.name) list.splice(list.indexOf(written), 1);
    if (sourcesOf(input).some((source) => source[kind] === port.name)) {
      cut(outline, input, [kind], (name) => name === port.name);
    }
  }
  if ((outline.definition.until as Source | undefined)?.[kind] === port.name) delete outline.definition.until;
  undeclare(outline, port);
  if (kind === 'param') redirect(draft, owner, port.name, undefined);
}

/** Has the values that sequences and selections give to a camera's parameter go to its new name, or away. */
function redirect(draft: Draft, owner: Owner, old: string, name: string | undefined): void {
  for (const { params: common, entries } of usersOf(draft, owner)) {
    const its = entries.filter(({ camera }) => camera === owner.name);
    for (const values of its.flatMap(({ params, keys }) => [params ?? {}, keys ?? {}])) {
      if (name === undefined) put(values, old, undefined);
      else renameKey(values, old, name);
    }
    const value = common && own(common, old);
    if (!common || value === undefined) continue;
    // A value for all of its cameras stays for the others, so this one gets its own.
    for (const entry of its) {
      if (name !== undefined && own(entry.params ?? {}, name) === undefined) put((entry.params ??= {}), name, value);
    }
    const declares = ({ camera }: { camera: string }): boolean =>
      Object.hasOwn(definitionOf(draft, { kind: 'camera', name: camera })?.params ?? {}, old);
    if (!entries.some(declares)) put(common, old, undefined);
  }
}

function managersOf({ sequences = {}, selections = {} }: Draft): Manager[] {
  const read = (kind: string, section: object, list: string): Manager[] =>
    (Object.entries(section) as [string, Written][]).map(([name, manager]) => ({
      label: `the ${kind} "${name}"`,
      params: manager.params as Written | undefined,
      entries: manager[list] as Manager['entries'],
    }));
  return [...read('sequence', sequences, 'shots'), ...read('selection', selections, 'rules')];
}

function usersOf(draft: Draft, { kind, name }: Owner): Manager[] {
  if (kind === 'patch') return [];
  return managersOf(draft).filter(({ entries }) => entries.some(({ camera }) => camera === name));
}

function sectionOf(draft: Draft, kind: Owner['kind']): Written {
  return kind === 'camera' ? (draft.cameras ??= {}) : (draft.patches ??= {});
}

function existing(draft: Draft, owner: Owner): Written {
  const definition = definitionOf(draft, owner);
  if (!definition) throw new Error(`There is no ${owner.kind} "${owner.name}" any more.`);
  return definition;
}
