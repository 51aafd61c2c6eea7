import { builtInTransitions } from 'dollygrip/worker';
import { disposeModels } from './models.js';
import { Overlay } from './overlay.js';
import { entries, type Entry } from './scene-list.js';
import { sourceText } from './source-text.js';
import { Stage } from './stage.js';
import { secondsOf, Take } from './take.js';

/** How many characters further in the rest of a wrapped line starts. */
const WRAP_INDENT = 2;

const element = (id: string): HTMLElement => document.getElementById(id)!;
const [through, outside] = [...document.querySelectorAll('canvas')].map((canvas) => canvas.getContext('2d')!);
const stage = new Stage(through.canvas.width, through.canvas.height);
const speed = element('speed') as HTMLSelectElement;

const links = entries.map(({ key, subject }) => {
  const link = Object.assign(document.createElement('a'), { href: `#${encodeURIComponent(key)}`, textContent: key });
  element(subject in builtInTransitions ? 'transitions' : 'nodes').append(link);
  return link;
});

let playing: { take: Take; overlay: Overlay } | undefined;
/** The entry that is loading. A later choice replaces it. */
let wanted: Entry | undefined;

function fail(message: string): void {
  element('failure').textContent = message;
}

/** Makes one line of the definition. If it wraps, the rest of it hangs further in than its start. */
function sourceLine(text: string): HTMLElement {
  const line = Object.assign(document.createElement('span'), { textContent: `${text}\n` });
  line.style.setProperty('--indent', `${text.length - text.trimStart().length + WRAP_INDENT}ch`);
  return line;
}

/** Scrolls the menu, and not the page, until a link is on show. */
function reveal(link: HTMLElement): void {
  const menu = link.closest('nav')!;
  const [box, frame] = [link.getBoundingClientRect(), menu.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom)
    menu.scrollTop += box.top - frame.top - (frame.height - box.height) / 2;
}

async function play(): Promise<void> {
  const entry = entries[links.findIndex((link) => link.hash === location.hash)] ?? entries[0];
  const { key, scene } = (wanted = entry);
  const current = links[entries.indexOf(entry)];
  // A scene that starts over must not take the menu back from somebody who is scrolling it.
  if (!current.ariaCurrent) reveal(current);
  for (const link of links) link.ariaCurrent = link === current ? 'page' : null;
  element('title').textContent = key;
  element('caption').textContent = scene.caption;
  element('source').replaceChildren(...sourceText(scene).split('\n').map(sourceLine));
  fail('');

  const [take, overlay] = await Promise.all([Take.start(scene), Overlay.of(scene)]);
  let dropped: typeof playing = { take, overlay };
  if (wanted === entry) [playing, dropped, wanted] = [dropped, playing, undefined];
  dropped?.take.dispose();
  if (dropped) disposeModels(dropped.overlay.models);
}

const start = (): void => void play().catch((error: unknown) => fail(String(error)));

let last = 0;
function frame(ms: number): void {
  requestAnimationFrame(frame);
  const dt = Math.min((ms - last) / 1000, 0.1) * Number(speed.value);
  last = ms;
  if (!playing || wanted) return;
  const { take, overlay } = playing;
  if (dt > 0) take.step(dt);
  stage.draw(take, overlay, through, outside);
  element('readouts').textContent = [`${take.time.toFixed(1)} s`, ...take.readouts].join('   ');
  if (take.errors.length > 0) fail(take.errors[0]);
  if (take.time >= secondsOf(take.scene)) start();
}

addEventListener('hashchange', start);
start();
requestAnimationFrame(frame);
