// What the parts of the Graph page share.

import type { Popup } from '../common/popup.js';
import type { Draft } from '../document/camera-document.js';
import type { Owner } from '../document/written.js';
import type { Editor } from '../editor.js';
import type { Catalog } from '../model/catalog.js';
import type { Diagram } from './diagram.js';
import type { GraphView } from './graph-view.js';

/** Changes the camera on show. It may return the key of the card to select afterwards. */
export type Change = (draft: Draft, owner: Owner, catalog: Catalog) => string | void;

export interface GraphState {
  readonly editor: Editor;
  readonly popup: Popup;
  readonly view: GraphView;
  /** The camera or patch on show, if there is one. */
  readonly diagram: Diagram | undefined;
  /** The key of the selected card. */
  readonly selected: string | undefined;
  /** Shows a camera or a patch, and stops following the running one. */
  pick(owner: Owner): void;
  select(key: string): void;
  /** Makes one step of undo, or rejects with the reason. */
  edit(label: string, change: Change): Promise<void>;
  /** Whether the game is running a camera or a patch. A preview does not count. */
  isStarted(owner: Owner): boolean;
}
