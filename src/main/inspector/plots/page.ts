import { element } from '../dom.js';
import type { Editor, Page } from '../editor.js';
import { rewindOf } from '../rewind/rewind.js';
import { createPlots } from './index.js';

export function createPlotsPage(editor: Editor): Page {
  const page = element('div', 'page plots');
  const plots = createPlots(editor.live, page, rewindOf(editor));
  editor.signal.addEventListener('abort', () => plots.dispose());
  return { element: page, update: () => void (plots.view = editor.view) };
}
