// The rows that the properties of sequences and of selections have in common.

import { own } from '../../../../shared/errors.js';
import type { ParamManifest } from '../../../../shared/protocol.js';
import { deleteButton } from '../common/delete-button.js';
import { isTarget } from '../common/pin-types.js';
import { putIn } from '../common/records.js';
import { entriesOf, entryAt, renameNamed, type Entry, type Manager } from '../document/directing-edits.js';
import { keysOf } from '../document/key-edits.js';
import { button, element, write } from '../dom.js';
import type { Editor } from '../editor.js';
import type { Form } from './form.js';
import type { PageState } from './page-state.js';

/** The parameters of all its cameras, with one for each name. */
export function allParamsOf({ paramsOf }: PageState<Manager>, value: Manager): ParamManifest[] {
  const all = entriesOf(value).flatMap(({ camera }) => paramsOf(camera));
  return all.filter(({ name }, i) => all.findIndex((each) => each.name === name) === i);
}

/** The default of a camera's parameter, or else that of an input which it feeds. */
export function defaultOf({ document, live }: Editor, camera: string, param: string): unknown {
  const inputs = live.graph(camera)?.nodes.flatMap((node) => node.inputs);
  const declared = own(own(document.value.cameras, camera)?.params ?? {}, param);
  return declared?.default ?? inputs?.find(({ from }) => from === `params.${param}`)?.default;
}

export function addNameRow<Value extends Manager>(form: Form<Value>): void {
  const { state } = form;
  const { editor, section, name } = state;
  const { preview } = editor;

  async function edit(_: string, given: unknown): Promise<void> {
    const to = ((given as string | undefined) ?? '').trim();
    const use = to !== name && state.gameUse;
    if (section === 'sequences' && preview.isShowing('sequence', name)) preview.stop();
    await editor.document.edit(`Rename ${name}`, (draft) => renameNamed(draft, section, name, to));
    state.select(to, state.index);
    if (use) editor.say(`${use} Such a call will throw until you change the name there too, or undo this.`, true);
    editor.refresh();
  }
  form.addValue({
    name: 'name',
    shape: { type: 'string' },
    help: 'The game starts it by this name.',
    get: () => name,
    edit,
  });
}

/** Adds the heading of the selected shot or rule, with its buttons, and the row for its camera. */
export function addEntryHeading<Value extends Manager>(form: Form<Value>, value: Value): void {
  const { state } = form;
  const { editor, part, index } = state;
  const [entries, arrows] = [entriesOf(value), part === 'shot' ? '←→' : '↑↓'];
  const { camera } = entries[index];
  const earlier = button('', arrows[0], `Move the ${part} earlier`, () => void state.move(state.index - 1));
  const later = button('', arrows[1], `Move the ${part} later`, () => void state.move(state.index + 1));
  earlier.disabled = index === 0;
  later.disabled = index === entries.length - 1;
  const remove = deleteButton('✕', `Remove the ${part}`, () => state.remove());
  form.heading(`${part === 'shot' ? 'Shot' : 'Rule'} ${index + 1}`, earlier, later, remove);
  const shape = { type: 'choice', options: Object.keys(editor.document.value.cameras) };
  const row = form.addValue({
    name: 'camera',
    shape,
    get: (of) => entryAt(entriesOf(of), index).camera,
    edit: (_, name) => state.setCamera(name as string),
  });
  row.tools.append(
    button('field-small', 'Open in graph', "Edit this camera's nodes", () =>
      editor.open({ kind: 'camera', name: camera }),
    ),
  );
}

/** Adds a row for each parameter of the selected shot's or rule's camera, other than targets. */
export function addEntryParams<Value extends Manager>(form: Form<Value>, value: Value): void {
  const { editor, index, paramsOf, part } = form.state;
  const entry = (of: Value): Entry => entryAt(entriesOf(of), index);
  const { camera } = entry(value);
  const params = paramsOf(camera).filter((shape) => !isTarget(shape));
  if (params.length > 0) form.element.append(element('h2', '', `Parameters of this ${part}`));
  for (const { name, required: _, ...shape } of params) {
    const row = form.field({
      name,
      shape,
      get: (of) => own(entry(of).params ?? {}, name),
      fallback: (of) => own(of.params ?? {}, name) ?? defaultOf(editor, camera, name),
      set: (of, given) => putIn(entry(of), 'params', name, given),
    });
    const keyed = row.tools.appendChild(element('span', 'badge', '◆ keyed'));
    keyed.title = 'Its keys are used in place of this value.';
    form.each((of) => (keyed.hidden = keysOf(entry(of), name).length === 0));
  }
}

/** Adds a folded group with a row for each parameter that any of its cameras has, other than targets. */
export function addSharedParams<Value extends Manager>(form: Form<Value>, value: Value): void {
  const params = allParamsOf(form.state, value).filter((shape) => !isTarget(shape));
  if (params.length === 0) return;
  const group = element('details', '', element('summary', '', `Parameters for every ${form.state.part}`));
  group.open = value.params !== undefined;
  form.element.append(group);
  for (const { name, required: _, ...shape } of params) {
    const help = `For each camera that has it, unless its ${form.state.part} has a value of its own.`;
    form.field(
      {
        name,
        shape,
        help,
        get: (of) => own(of.params ?? {}, name),
        set: (of, given) => putIn(of, 'params', name, given),
      },
      group,
    );
  }
}

/** Adds the line of code that starts it. */
export function addCode<Value extends Manager>(form: Form<Value>, code: (value: Value) => string): void {
  const { editor } = form.state;
  const line = element('code', 'form-code');
  const copy = button('', 'Copy code', 'Copy this line', () => {
    const copied =
      navigator.clipboard?.writeText(line.textContent) ??
      Promise.reject(new Error('Only a secure page may copy. Select the line instead.'));
    void editor.attempt(copied.then(() => editor.say('Copied.')));
  });
  form.element.append(element('div', 'row', element('h2', 'name', 'In the game'), copy), line);
  form.each((value) => write(line, code(value)));
}
