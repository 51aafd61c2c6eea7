import { button } from '../dom.js';

/** Once something is deleted, the button stands for the next one. So the second click of a double-click does nothing. */
export function deleteButton(label: string, hint: string, remove: () => unknown, className = ''): HTMLButtonElement {
  return button(className, label, hint, (click?: MouseEvent) => {
    if (click!.detail < 2) void remove();
  });
}
