// Keeps the handles of the editor's focus up to date.

import { messageOf } from '../../../../shared/errors.js';
import { DEFAULT_ASPECT } from '../../../../shared/pose-fields.js';
import { loadTracks } from '../../core/transport/load-tracks.js';
import type { Editor } from '../editor.js';
import type { Gizmo, InspectorModel, Instance } from '../model/index.js';
import { nodesOf, ownerOf, type WrittenNode } from './handles/inputs.js';
import { layoutOf } from './handles/layout.js';
import type { Layout, Space, Surroundings, Tracks } from './handles/types.js';

const EMPTY: Layout = { handles: [], shapes: [] };
/** More handles than this follow a moving target only every so many milliseconds. */
const [MANY_HANDLES, MANY_HANDLES_MS] = [100, 200];

export class FocusLayout {
  /** The decimal places of a moved length, which the scene view sets by how close it is. */
  digits = 2;
  readonly #editor: Editor;
  #tracks: Tracks | undefined;
  #layout = EMPTY;
  /** What the layout was made from, and the time before which a target's move is not looked for. */
  #made = { definitions: {}, from: '', targets: new Map<string, string | undefined>(), fresh: 0 };

  constructor(editor: Editor) {
    this.#editor = editor;
    void editor.attempt(loadTracks().then((tracks) => (this.#tracks = tracks)));
  }

  get nodes(): WrittenNode[] {
    return nodesOf(this.#editor.document.value, this.#editor.focus);
  }

  /** Undefined until the code for curves has loaded. */
  get surroundings(): Surroundings | undefined {
    const { live, view } = this.#editor;
    const [tracks, aspect] = [this.#tracks, live.shown(view)?.aspect ?? DEFAULT_ASPECT];
    return tracks && { tracks, origin: live.origin, digits: this.digits, aspect, target: (name) => this.#target(name) };
  }

  /** It is the same object until something changes. */
  get layout(): Layout {
    const { focus, document } = this.#editor;
    const [around, definitions, start] = [this.surroundings, document.value, performance.now()];
    if (!around) return EMPTY;
    const from = JSON.stringify([focus, around.origin, around.digits, around.aspect]);
    const made = this.#made;
    const moved = ([name, was]: [string, string | undefined]): boolean => JSON.stringify(around.target(name)) !== was;
    if (
      definitions === made.definitions &&
      from === made.from &&
      (start < made.fresh || ![...made.targets].some(moved))
    )
      return this.#layout;

    const targets = new Map<string, string | undefined>();
    const target = (name: string): Space | undefined => {
      const space = around.target(name);
      targets.set(name, JSON.stringify(space));
      return space;
    };
    try {
      this.#layout = layoutOf(definitions, focus, { ...around, target });
    } catch (error) {
      // A path may be too long to measure, and a game's own node may have a built-in one's name.
      if (this.#layout !== EMPTY) this.#editor.say(`"${focus?.name}" has no handles: ${messageOf(error)}`, true);
      this.#layout = EMPTY;
    }
    this.#made = {
      definitions,
      from,
      targets,
      fresh: this.#layout.handles.length > MANY_HANDLES ? start + MANY_HANDLES_MS : 0,
    };
    return this.#layout;
  }

  /** The lines to draw. A camera that runs has a label already, and a frustum that shows more than its start would. */
  get gizmos(): Gizmo[] {
    const { shapes, handles } = this.layout;
    const [own] = this.#instances(this.#editor.shown).own;
    const label = own ? '' : (ownerOf(this.#editor.document.value, this.#editor.focus)?.name ?? '');
    const posed = !own || handles.some(({ marker }) => marker === 'camera');
    return shapes.flatMap((shape, i) =>
      shape.kind === 'frustum' && !posed ? [] : { ...shape, key: `edited ${i}`, label, instance: 0, active: true },
    );
  }

  #instances(model: InspectorModel): Record<'own' | 'all', Instance[]> {
    const { view, focus, document } = this.#editor;
    const owner = ownerOf(document.value, focus);
    const all = model.report?.views.find(({ id }) => id === view)?.instances.toReversed() ?? [];
    const own = all.filter(({ kind, name }) => kind === owner?.kind && name === owner.name);
    const chosen = own.filter(({ id }) => focus && 'instance' in focus && focus.instance === id);
    return { own: [...chosen, ...own], all };
  }

  /** A camera that is not running borrows the target that a live one has under the same name. */
  #target(param: string): Space | undefined {
    const { live } = this.#editor;
    const { own, all } = this.#instances(live);
    for (const { id, graph } of own.length > 0 ? own.slice(0, 1) : all) {
      if (!graph.params.some(({ name, type }) => name === param && type === 'target')) continue;
      const target = live.pins(id)?.get(`params.${param}`) as number | undefined;
      const space = target ? live.target(target) : undefined;
      if (space) return space;
    }
    return undefined;
  }
}
