import { dropDown } from '../common/popup.js';
import { button, element } from '../dom.js';
import type { Gizmos } from '../gizmos/index.js';

/** Makes a button that drops down a switch for each kind of gizmo. */
export function createGizmoSwitches({ show }: Gizmos): HTMLElement {
  const switches = (Object.keys(show) as (keyof typeof show)[]).map((kind) => {
    const box = Object.assign(element('input'), { type: 'checkbox', checked: show[kind] });
    box.addEventListener('change', () => (show[kind] = box.checked));
    return element('label', 'row', box, kind[0].toUpperCase() + kind.slice(1));
  });
  const menu = element('div', 'menu', ...switches);
  const opener = button('drops', 'Gizmos', 'Choose which lines are drawn in the scene', () => {});
  dropDown(opener, menu);
  return element('div', '', opener, menu);
}
