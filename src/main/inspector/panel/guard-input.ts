// Shares the pointer and the keyboard between the inspector and the game on the same page.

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

function takesText(target: unknown): boolean {
  return target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === 'text');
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
  listen('change', ({ target }) => byPointer && !takesText(target) && handBack());
  listen('keydown', (event) => {
    const { key, target, shiftKey, isComposing } = event;
    if (key === 'Tab') byPointer = false;
    // A list that was opened and shut again still has the focus, and would take the game's keys for a search.
    if (byPointer && target instanceof HTMLSelectElement) return handBack();
    // The plots keep the focus for the arrows that step their cursor, and for no other key.
    if (byPointer && !takesText(target) && !/^Arrow(Left|Right)$|^Escape$/.test(key)) return handBack();
    event.stopPropagation();
    const enters = key === 'Enter' && takesText(target) && !shiftKey;
    if (!isComposing && (key === 'Escape' || enters)) {
      event.preventDefault();
      handBack();
    }
  });

  // A button or a slider that kept the focus would take Space and the arrows. A drag may end outside the dock.
  const release = (): void => {
    const focused = root.activeElement;
    const isPlot = focused?.closest('.dollygrip-plots') && !(focused instanceof HTMLButtonElement);
    if (byPointer && !takesText(focused) && !(focused instanceof HTMLSelectElement) && !isPlot) handBack();
  };
  for (const type of ['mouseup', 'click']) window.addEventListener(type, release, { signal, capture: true });
}
