// The page that shows the context stack, why the top camera runs, the modifiers, patches and actions, and warnings.

import type { ContextReport, Problem, TreeReport, ViewReport } from '../model/types.js';
import { button, changeWatch, type Child, element, fill, write } from '../dom.js';
import type { Editor, Page } from '../editor.js';

const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** Makes a bar that is filled to a share of its width. */
export function meter(share: number): HTMLElement {
  const level = element('div');
  level.style.width = `${share * 100}%`;
  return element('div', 'meter', level);
}

function gauge(name: string, detail: string, share: number): HTMLElement {
  const line = element('div', 'row', element('span', 'name', name), element('span', 'value', percent(share)));
  return element('div', '', line, detail !== '' && element('p', 'badge', detail), meter(share));
}

function section(title: string, children: Child[]): Child[] {
  return children.length > 0 ? [element('h2', '', title), ...children] : [];
}

function reasons({ running, why, transition }: ContextReport): Child[] {
  const note = (name: string, text: string): HTMLElement =>
    element('p', 'note', element('b', '', name), ' ', element('span', 'dim', text));
  const length = transition?.duration ? ` ${transition.duration} s` : '';
  return [
    ...(running && why ? [note(running.name, why.text)] : []),
    ...(transition ? [note(transition.type + length, transition.why.text)] : []),
  ];
}

function layers({ modifiers, patches, actions }: ViewReport): Child[] {
  const scope = (priority: number, tags?: string[]): string =>
    `priority ${priority}${tags ? `, on ${tags.join(', ')}` : ''}`;
  return [
    ...section(
      'Modifiers',
      modifiers.map((it) => gauge(`${it.node}: ${it.inputs.join(', ')}`, scope(it.priority, it.tags), it.weight)),
    ),
    ...section(
      'Patches',
      patches.map((it) => gauge(it.patch, `in ${it.context}`, it.weight)),
    ),
    ...section(
      'Actions',
      actions.map((it) => gauge(it.action, `on ${it.camera}`, it.progress)),
    ),
  ];
}

function warning({ type, code, message, frame }: Problem): HTMLElement {
  const head = element('b', type === 'error' ? 'bad' : '', code);
  return element('p', 'note warning', head, element('span', 'badge', ` frame ${frame}`), element('br'), message);
}

export class StateView implements Page {
  readonly element: HTMLElement;
  readonly #stack = element('div', 'stack');
  readonly #why = element('div', 'why');
  readonly #layers = element('div', 'layers');
  readonly #problems = element('div', 'problems');
  readonly #changed = { stack: changeWatch(), why: changeWatch(), layers: changeWatch(), problems: changeWatch() };
  readonly #editor: Editor;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.element = element('div', 'page state', this.#stack, this.#why, this.#layers, this.#problems);
  }

  update(view: ViewReport | undefined): void {
    const { problems } = this.#editor.live;
    const stack = view?.stack.toReversed() ?? [];
    const progress: number[] = [];
    const outline = (tree: TreeReport | null): unknown => {
      if (!tree || tree.kind === 'leaf') return [tree?.instance?.id, tree?.instance?.name, tree?.instance?.faulted];
      if (tree.kind === 'reference') return [tree.context, outline(tree.tree)];
      progress.push(tree.progress);
      return [tree.transition.type, outline(tree.source), outline(tree.target)];
    };
    if (this.#changed.stack(stack.map(({ context, tree }) => [context, outline(tree)]))) {
      fill(
        this.#stack,
        ...section(
          'Stack',
          stack.map((context, depth) => this.#context(context, depth)),
        ),
      );
    }
    // Progress moves in place, so that a leaf can be clicked in mid-blend.
    this.#stack
      .querySelectorAll<HTMLElement>('.meter > div')
      .forEach((level, i) => (level.style.width = percent(progress[i])));
    this.#stack.querySelectorAll('.value').forEach((text, i) => write(text, percent(progress[i])));

    const [top] = stack;
    if (this.#changed.why([top?.running?.name, top?.why, top?.transition]))
      fill(this.#why, ...section('Why', top ? reasons(top) : []));
    if (this.#changed.layers([view?.modifiers, view?.patches, view?.actions]))
      fill(this.#layers, ...(view ? layers(view) : []));
    if (this.#changed.problems(problems))
      fill(this.#problems, ...section('Warnings', problems.toReversed().map(warning)));
  }

  #context({ context, tree }: ContextReport, depth: number): HTMLElement {
    const badge = depth ? element('span', 'badge', 'buried') : element('span', 'badge live', 'on screen');
    const head = element('div', 'row', element('span', 'name', context), badge);
    return element('div', depth ? 'context buried' : 'context', head, this.#tree(tree));
  }

  #tree(tree: TreeReport | null): HTMLElement {
    if (!tree) return element('p', 'dim', 'No camera yet');
    if (tree.kind === 'leaf') {
      const { instance } = tree;
      if (!instance) return element('p', 'dim', 'Frozen pose');
      const { kind, name, id, faulted } = instance;
      const label = faulted ? `${name} (failed)` : name;
      return button('leaf name', label, 'Show its graph', () => this.#editor.open({ kind, name, instance: id }));
    }
    const head =
      tree.kind === 'blend' ? gauge(tree.transition.type, '', 0) : element('p', 'dim name', `→ ${tree.context}`);
    const branches = tree.kind === 'blend' ? [tree.source, tree.target] : [tree.tree];
    return element('div', '', head, element('div', 'branch', ...branches.map((branch) => this.#tree(branch))));
  }
}
