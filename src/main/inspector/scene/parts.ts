import type { Editor } from '../editor.js';
import type { FocusLayout } from './focus-layout.js';
import type { HandleTool } from './handle-tool.js';
import type { ViewCamera } from './view-camera.js';

/** What the pointer, the keys and the tool strips of the scene view work on. */
export interface SceneParts {
  readonly editor: Editor;
  readonly view: ViewCamera;
  readonly focus: FocusLayout;
  readonly tool: HandleTool;
  /** The canvas that takes the pointer and the keyboard. */
  readonly canvas: HTMLCanvasElement;
  /** Says that the user has moved the view. */
  readonly moved: () => void;
}

/** Listens for an event until the editor is disposed. */
export function listen<Type extends keyof HTMLElementEventMap>(
  target: HTMLElement,
  type: Type,
  { signal }: Editor,
  listener: (event: HTMLElementEventMap[Type]) => void,
): void {
  target.addEventListener(type, listener, { signal, passive: false });
}

/** Keeps an event from the browser and from the game. */
export function consume(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
