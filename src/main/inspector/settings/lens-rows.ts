// The rows of the default lens.

import type { LensDefinition } from '../../../../shared/definition.js';
import { DEFAULT_LENS, LENS_BOUNDS } from '../../../../shared/pose-fields.js';
import { RowList } from '../common/row-list.js';
import { setLens } from '../document/blend-edits.js';
import { element } from '../dom.js';
import type { Editor, Part } from '../editor.js';

const HELP: Record<keyof LensDefinition, string> = {
  fov: 'The vertical field of view, in degrees.',
  near: 'Metres to the near plane. If this is not set, the game’s own camera says.',
  far: 'Metres to the far plane. If this is not set, the game’s own camera says.',
};

export function createLensRows(editor: Editor): Part {
  const { document } = editor;
  const rows = new RowList<LensDefinition>(editor);
  Object.assign(rows.element, { className: 'default-lens', ariaLabel: 'Default lens' });
  rows.element.append(
    element('h2', '', 'Default lens'),
    element('p', 'dim', 'For whatever a camera’s nodes leave unset.'),
  );
  for (const key of Object.keys(HELP) as (keyof LensDefinition)[]) {
    rows.addValue({
      name: `default ${key}`,
      label: key,
      shape: { type: 'number', ...LENS_BOUNDS[key] },
      help: HELP[key],
      get: (lens) => lens[key],
      fallback: () => ({ fov: DEFAULT_LENS.fov, ...editor.live.ownPlanes(editor.view) })[key],
      edit: (label, value, gesture) =>
        document.edit(label, (draft) => setLens(draft, key, value as number | undefined), gesture),
    });
  }
  return { element: rows.element, update: () => rows.update(document.value.lens ?? {}, document.saved.lens ?? {}) };
}
