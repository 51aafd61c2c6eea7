// The page on which sequences are made and played.

import { PREVIEW_CONTEXT } from '../../../../shared/preview.js';
import { createMenu } from '../common/menu.js';
import { cameraEntries, createChooser, type Chooser } from '../directing/chooser.js';
import { DIRECTING_STYLES } from '../directing/styles.js';
import { addSequence } from '../document/sequence-edits.js';
import { button, element, everyFrame, write } from '../dom.js';
import type { Editor, Page } from '../editor.js';
import type { ViewReport } from '../model/index.js';
import { SequenceSide } from './side.js';
import { TIMELINE_STYLES } from './styles.js';
import { Timeline } from './timeline.js';
import { Tracks } from './tracks.js';

const INTRO =
  'A sequence is a cut-scene: cameras, one after another. Start with any camera. Then each camera that you make in the scene view becomes the next shot.';

export class TimelinePage implements Page {
  readonly element: HTMLElement = element('div', 'page directing');
  readonly side: HTMLElement;
  readonly edits = ['sequence'] as const;
  readonly #timeline: Timeline;
  readonly #chooser: Chooser;
  readonly #tracks: Tracks;
  readonly #values: SequenceSide;
  readonly #bar: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #loop: HTMLButtonElement;
  #animation: AbortController | undefined;

  constructor(editor: Editor) {
    const timeline = (this.#timeline = new Timeline(editor));
    const tracks = (this.#tracks = new Tracks(timeline));
    const { player } = editor.preview;
    this.#chooser = createChooser(timeline, INTRO, addSequence);
    this.#values = new SequenceSide(timeline);
    this.side = this.#values.element;
    this.#play = button('primary transport-play', 'Play', "Play or pause in the game's picture (Space)", () =>
      timeline.togglePlay(),
    );
    this.#loop = button('', 'Loop', 'Repeat the preview. The sequence itself stays as it is.', () => {
      player.looping = !player.looping;
      editor.refresh();
    });
    const toStart = button('', '⇤', 'Go to the start', () => {
      timeline.scrub(0);
      editor.refresh();
    });
    const cameras = cameraEntries(editor, 'Camera of the new shot', (camera) => timeline.addShot(camera));
    this.#bar = element(
      'div',
      'directing-bar',
      this.#chooser.element,
      createMenu('drops', 'Add shot', 'Add a shot at the end', cameras),
      element('div', 'group', toStart, this.#play, this.#loop),
      element(
        'div',
        'group transport-zoom',
        button('', '−', 'Zoom out', () => tracks.zoom(-1)),
        button('', 'Fit', 'Show the whole sequence (F)', () => tracks.fit()),
        button('', '+', 'Zoom in', () => tracks.zoom(1)),
      ),
    );
    this.element.append(this.#bar, tracks.element, this.#chooser.empty);
    editor.addStyles(DIRECTING_STYLES + TIMELINE_STYLES);
  }

  update(view: ViewReport | undefined): void {
    const timeline = this.#timeline;
    timeline.update();
    const { value, playing, editor } = timeline;
    const under = view?.stack.findLast(({ context }) => context !== PREVIEW_CONTEXT && context !== value?.context);
    timeline.gameCamera = under?.running?.name;
    this.#bar.hidden = this.#tracks.element.hidden = !value;
    this.#chooser.empty.hidden = Boolean(value);
    this.#values.update(value);
    if (!value) return;
    this.#chooser.update();
    this.#tracks.update(value);
    write(this.#play, playing ? 'Pause' : 'Play');
    this.#loop.ariaPressed = String(editor.preview.player.looping);
    if (playing) this.#animate();
  }

  /** While it plays, the playhead moves in every frame, and not only at each update. */
  #animate(): void {
    if (this.#animation) return;
    const animation = (this.#animation = new AbortController());
    everyFrame(() => {
      if (this.#timeline.playing && !this.element.hidden) return this.#tracks.drawPlayhead();
      animation.abort();
      this.#animation = undefined;
    }, animation.signal);
  }
}
