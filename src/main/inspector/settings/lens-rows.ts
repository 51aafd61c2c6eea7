// The rows of the default lens.

import type { LensDefinition } from '../../../../shared/definition.js';
import { DEFAULT_LENS, LENS_BOUNDS } from '../../../../shared/pose-fields.js';
import { setLens } from '../document/blend-edits.js';
import { element } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { createRow } from '../fields/row.js';

const HELP: Record<keyof LensDefinition, string> = {
  fov: 'The vertical field of view, in degrees.',
  near: 'Metres to the near plane. If this is not set, the game’s own camera says.',
  far: 'Metres to the far plane. If this is not set, the game’s own camera says.',
};

export function createLensRows(editor: Editor): Part {
  const { document: doc } = editor;
  const section = element(
    'section',
    'default-lens',
    element('h2', '', 'Default lens'),
    element('p', 'dim', 'For whatever a camera’s nodes leave unset.'),
  );
  section.ariaLabel = 'Default lens';
  const rows = (Object.keys(HELP) as (keyof LensDefinition)[]).map((key) => {
    const set = (verb: string, value: unknown, gesture?: object): Promise<void> =>
      doc.edit(`${verb} default ${key}`, (draft) => setLens(draft, key, value as number | undefined), gesture);
    const row = createRow(section, {
      name: `default ${key}`,
      label: key,
      shape: { type: 'number', ...LENS_BOUNDS[key] },
      help: HELP[key],
      edit: (value, gesture) => set('Set', value, gesture),
      cancel: (gesture) => doc.cancel(gesture),
      reset: () => set('Reset', doc.saved.lens?.[key]),
    });
    editor.signal.addEventListener('abort', () => row.dispose());
    return { key, row };
  });

  let dirty = false;

  return {
    element: section,
    update() {
      const inUse = { fov: DEFAULT_LENS.fov, ...editor.shown.ownPlanes(editor.view) };
      // Reset, in the top bar, clears the messages too.
      const wasReset = dirty && !doc.dirty;
      dirty = doc.dirty;
      for (const { key, row } of rows) {
        if (wasReset) row.clear();
        row.show(doc.value.lens?.[key], inUse[key]);
        row.mark(doc.value.lens?.[key] !== doc.saved.lens?.[key]);
      }
    },
  };
}
