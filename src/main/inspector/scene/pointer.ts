// What the pointer and the wheel do in the scene view. The game hears none of it.

import type { Pair } from '../model/types.js';
import { lookThrough } from './actions.js';
import { apart } from './markers.js';
import { consume, listen, type SceneParts } from './parts.js';

const [ORBIT_DEGREES_PER_PIXEL, LOOK_DEGREES_PER_PIXEL] = [0.4, 0.25];
/** A press that moves by fewer pixels than this is a click. */
const CLICK_PIXELS = 4;
/** How many pixels the wheel scrolls, or a trackpad is pinched, to double the distance. */
const [DOUBLING_SCROLL, DOUBLING_PINCH] = [400, 100];
const PIXELS_PER_LINE = 33;

/** @param flying Whether a key is held that flies the view. */
export function listenToPointer(parts: SceneParts, flying: () => boolean): void {
  const { editor, canvas, view, tool, moved } = parts;
  const pointers = new Map<number, Pair>();
  let press: { at: Pair; button: number; onHandle: boolean; dragged: boolean } | undefined;
  const placeOf = ({ clientX, clientY }: MouseEvent): Pair => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  listen(canvas, 'pointerdown', editor, (event) => {
    // With no default, no mouse events follow for the game to hear. The focus has to be taken by hand.
    event.preventDefault();
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    const at = placeOf(event);
    pointers.set(event.pointerId, at);
    if (pointers.size > 1) return;
    const onHandle = event.button === 0 && !event.altKey && !flying() && tool.press(at);
    press = { at, button: event.button, onHandle, dragged: false };
    // A view that followed the rig would move with the handle.
    if (onHandle) view.following = false;
  });

  listen(canvas, 'pointermove', editor, (event) => {
    const [at, last] = [placeOf(event), pointers.get(event.pointerId)];
    if (!last || !press) return void (canvas.style.cursor = tool.hover(at) ? 'pointer' : '');
    event.stopPropagation();
    press.dragged ||= apart(at, press.at) >= CLICK_PIXELS;
    if (!press.dragged) return;
    pointers.set(event.pointerId, at);
    if (press.onHandle) return pointers.size === 1 ? tool.drag(at, event.shiftKey) : undefined;

    const [right, down] = [at[0] - last[0], at[1] - last[1]];
    const other = [...pointers.values()].find((each) => each !== at);
    if (other) view.zoom(Math.max(apart(last, other), 1) / Math.max(apart(at, other), 1));
    else if (press.button === 2 || event.altKey || flying())
      view.look(right * LOOK_DEGREES_PER_PIXEL, down * LOOK_DEGREES_PER_PIXEL);
    else if (press.button === 1 || event.shiftKey) view.pan(right / tool.size[1], down / tool.size[1]);
    else view.orbit(right * ORBIT_DEGREES_PER_PIXEL, down * ORBIT_DEGREES_PER_PIXEL);
    moved();
  });

  listen(canvas, 'pointerup', editor, (event) => {
    if (!pointers.has(event.pointerId)) return;
    event.stopPropagation();
    if (press?.button === 0 && !press.onHandle && !press.dragged) tool.pick(undefined);
  });
  listen(canvas, 'pointercancel', editor, () => tool.release(true));
  listen(canvas, 'lostpointercapture', editor, (event) => {
    pointers.delete(event.pointerId);
    if (pointers.size === 0) press = undefined;
    tool.release();
  });
  listen(canvas, 'pointerleave', editor, () => tool.hover(undefined));
  listen(canvas, 'contextmenu', editor, consume);
  listen(canvas, 'dblclick', editor, () => tool.hovered?.marker === 'camera' && lookThrough(parts));

  listen(canvas, 'wheel', editor, (event) => {
    consume(event);
    if (tool.dragging) return;
    const [x, y] = [event.deltaX, event.deltaY].map((delta) => delta * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE));
    // A pinch on a trackpad arrives as a wheel with Ctrl.
    if (event.shiftKey) view.pan(-x / tool.size[1], -y / tool.size[1]);
    else if (Math.abs(x) > Math.abs(y)) view.orbit(-x * ORBIT_DEGREES_PER_PIXEL, 0);
    else view.zoom(2 ** (y / (event.ctrlKey ? DOUBLING_PINCH : DOUBLING_SCROLL)));
    moved();
  });
}
