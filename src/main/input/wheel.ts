// Turns the events of a mouse wheel or a trackpad into zooming, panning or turning.

import { isFormField } from './form-field.js';
import type { Surface } from './surface.js';

/** Pixels that a notch scrolls. */
const NOTCH = 100;
/** Pixels for each `deltaMode`: a notch is three lines, or one page. */
const UNITS = [1, NOTCH / 3, NOTCH];

/** Applies a wheel's or a trackpad's event. Returns whether anything is bound to it. */
export function scroll(surface: Surface, event: WheelEvent): boolean {
  if (isFormField(event)) return false;
  const { degreesPerPixel, zoomPerNotch, invertZoom } = surface.settings;
  // Firefox reports lines or pixels depending on whether the mode or a delta is read first, so the order matters.
  const unit = UNITS[event.deltaMode];
  const right = event.deltaX * unit;
  const down = event.deltaY * unit;
  const pinched = event.ctrlKey && surface.binds('zoom', 'Pinch');
  if (pinched || surface.binds('zoom', 'Wheel')) {
    // A trackpad's pinch comes as small steps with Control down, of 100 times the logarithm of its scale.
    const isPinch = pinched && Math.abs(down) < NOTCH / 2;
    surface.aimZoom(event);
    surface.zoomByLog((-down / NOTCH) * (isPinch ? 1 : Math.log(zoomPerNotch) * (invertZoom ? -1 : 1)));
  } else if (event.ctrlKey) return false;
  else if (surface.binds('pan', 'Wheel')) surface.slide(-right, -down);
  else if (surface.binds('turn', 'Wheel')) surface.turn(-right, -down, degreesPerPixel);
  else return false;
  return true;
}
