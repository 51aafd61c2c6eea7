// The rewind strip under the stage. `recent-frames.ts` keeps the frames, `past.ts` runs them again, and `rewind.ts` joins those
// to the editor.

import { Vector3 } from 'three';
import { missingFeature } from '../../../../shared/features.js';
import { button, element, write } from '../dom.js';
import type { Editor, Part } from '../editor.js';
import { ComparisonLine } from './comparison-line.js';
import { RecordingFiles } from './files.js';
import { markersIn } from './markers.js';
import { Paths } from './paths.js';
import { Picture } from './picture.js';
import { rewindOf, type Rewind } from './rewind.js';
import { Scrubber } from './scrubber.js';
import type { Session } from './session.js';
import { REWIND_STYLES } from './styles.js';

export function createRewind(editor: Editor): Part {
  const rewind = rewindOf(editor);
  editor.addStyles(REWIND_STYLES);
  if (!rewind.isPossible) {
    const why = element('div', 'row dim', `There is no rewind: ${missingFeature('saving')}`);
    return { element: element('div', 'rewind', why), update() {} };
  }
  const live = button('go-live', 'Live', 'Back to the running game (Esc)', () => rewind.goLive());
  const play = button('transport play', '', 'Play the past', () => rewind.togglePlay());
  const back = button('transport', '‹', 'Previous frame', () => rewind.step(-1));
  const forward = button('transport', '›', 'Next frame', () => rewind.step(1));
  const clock = element('span', 'clock');
  clock.title = 'How much of the past is kept, or the time at the cursor';
  const scrubber = new Scrubber(rewind);
  const files = new RecordingFiles(editor, rewind);
  const comparison = new ComparisonLine(editor, rewind);
  const controls = element('div', 'row', live, back, play, forward, scrubber.element, clock, files.element);
  const strip = element('div', 'rewind', controls, comparison.element);
  const picture = new Picture(editor);
  const paths = editor.world.scene && new Paths(editor.world.scene);
  editor.signal.addEventListener('abort', () => paths?.dispose());
  listenToKeys(strip, rewind, scrubber, editor.signal);
  files.acceptDrops(editor.stage.picture.getRootNode(), strip);

  function update(): void {
    const { session, log, playing } = rewind;
    strip.classList.toggle('rewound', session !== undefined);
    live.ariaPressed = String(!session);
    play.title = play.ariaLabel = play.classList.toggle('playing', playing) ? 'Pause the past' : 'Play the past';
    play.disabled = back.disabled = !session && !log?.count;
    forward.disabled = !session;
    const text = session ? timeOf(session) : `${Math.min(log?.seconds ?? 0, 30).toFixed(0)} s kept`;
    write(clock, text);
    const measures = [session?.original, session?.retried].map((replay) => session?.measures(replay, editor.view));
    scrubber.draw(session ? text : 'Live', measures, session?.measures(session.replay, editor.view));
    files.update();
    comparison.update();
  }

  rewind.onDraw = () => {
    const { session } = rewind;
    update();
    if (!session) {
      paths?.hide();
      return picture.hide();
    }
    const frame = {
      session,
      view: editor.view,
      markers: session.original ? markersIn(session.past!.stretch, session.cursor, editor.live.service) : [],
      origin: new Vector3(...editor.live.origin),
      layers: editor.world.camera?.layers.mask ?? 1,
    };
    paths?.draw(frame);
    picture.draw(frame, titleOf(session));
  };
  return { element: strip, update };
}

/** A file's time counts from its start. The game's counts back from the moment that it was rewound. */
function timeOf({ original, cursor, count, file }: Session): string {
  if (!original) return '…';
  const { times } = original;
  return file === undefined
    ? `${(times[count - 1] - times[cursor]).toFixed(2)} s ago`
    : `${times[cursor].toFixed(2)} s`;
}

function titleOf(session: Session): string {
  const { replay, retried, file, cursor } = session;
  if (!replay) return file === undefined ? 'Rewinding…' : `Opening ${file}…`;
  const which = retried && (replay === retried ? 'after' : 'before');
  return [file ?? 'The past', timeOf(session), `frame ${replay.numbers[cursor]}`, which].filter(Boolean).join(' · ');
}

function listenToKeys(strip: HTMLElement, rewind: Rewind, scrubber: Scrubber, signal: AbortSignal): void {
  strip.dataset.keys = 'ArrowLeft ArrowRight PageUp PageDown Home End';
  scrubber.element.dataset.keys = `${strip.dataset.keys} Space`;
  strip.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === 'Escape') return rewind.goLive();
    if (event.key === ' ' && event.target === scrubber.element) rewind.togglePlay();
    else if (!scrubber.press(event)) return;
    event.preventDefault();
  });

  // Esc also works while the game has the keyboard, unless it is meant for a drag or a menu.
  let dragging = false;
  for (const type of ['pointerdown', 'pointerup', 'pointercancel'])
    window.addEventListener(type, () => (dragging = type === 'pointerdown'), { signal, capture: true });
  const leave = ({ key, defaultPrevented }: KeyboardEvent): void => {
    if (key !== 'Escape' || defaultPrevented || dragging || document.pointerLockElement) return;
    if (!(strip.getRootNode() as ShadowRoot).querySelector(':popover-open')) rewind.goLive();
  };
  window.addEventListener('keydown', leave, { signal });
}
