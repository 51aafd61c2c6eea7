// Shares the pointer and the keyboard between the editor and the game on the same page.
//
// After a click, the keyboard goes back to the game, unless the click was in a text field or in an element with
// `data-keys`. That lists the keys which the element uses, as `event.key` or `event.code` with spaces between, or `*` for
// all. Such an element keeps the focus until another key is pressed, or an Esc whose default it has not prevented.

/** A game would take these for a shot, a zoom or a request to lock the pointer. Releases still reach it. */
const STOPPED_EVENTS = [
  'pointerdown',
  'mousedown',
  'touchstart',
  'click',
  'dblclick',
  'auxclick',
  'contextmenu',
  'wheel',
];

export function takesText(target: unknown): boolean {
  if (target instanceof HTMLInputElement) return target.type === 'text' || target.type === 'search';
  return target instanceof HTMLTextAreaElement;
}

/** Whether a key is listed by an element around `target`. A modifier alone may be the start of any. */
function isListed(target: Element, { key, code }: KeyboardEvent): boolean {
  const owner = target.closest<HTMLElement>('[data-keys]');
  if (!owner) return false;
  const listed = ['Escape', 'Shift', 'Control', 'Alt', 'Meta', ...owner.dataset.keys!.split(' ')];
  return ['*', key, code].some((each) => listed.includes(each));
}

function keepsFocus(target: unknown): boolean {
  return takesText(target) || (target instanceof Element && target.closest('[data-keys]') !== null);
}

/** Keeps the dock's input from the game, and hands the keyboard back as soon as the dock has no use for it. */
export function guardInput(root: ShadowRoot, signal: AbortSignal): void {
  const listen = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => root.addEventListener(type, listener as EventListener, { signal, passive: type !== 'keydown' });
  let gameFocus: HTMLElement | null = null;
  let byPointer = false;

  function handBack(): void {
    (root.activeElement as HTMLElement | null)?.blur();
    // A press on a part that takes no focus has left it on the body.
    if (document.activeElement === document.body) gameFocus?.focus({ preventScroll: true });
    gameFocus = null;
  }

  for (const type of STOPPED_EVENTS) listen(type as 'click', (event) => event.stopPropagation());
  listen('pointerdown', () => {
    byPointer = true;
    if (document.activeElement !== root.host) gameFocus = document.activeElement as HTMLElement | null;
  });
  listen('change', ({ target }) => byPointer && !keepsFocus(target) && handBack());
  listen('keydown', (event) => {
    const { key, target, shiftKey, isComposing } = event;
    if (key === 'Tab') byPointer = false;
    // A list that was opened and shut again still has the focus, and would take the game's keys for a search.
    if (byPointer && target instanceof HTMLSelectElement) return handBack();
    if (byPointer && !takesText(target) && !isListed(target as Element, event)) return handBack();
    event.stopPropagation();
    const enters = key === 'Enter' && takesText(target) && !shiftKey;
    if (!isComposing && !event.defaultPrevented && (key === 'Escape' || enters)) {
      event.preventDefault();
      handBack();
    }
  });

  // A button or a slider that kept the focus would take Space and the arrows. A drag may end outside the dock.
  const release = (): void => {
    const focused = root.activeElement;
    if (byPointer && !keepsFocus(focused) && !(focused instanceof HTMLSelectElement)) handBack();
  };
  for (const type of ['mouseup', 'click']) window.addEventListener(type, release, { signal, capture: true });
}
