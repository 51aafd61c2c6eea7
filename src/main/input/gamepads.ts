// Polls gamepads, and turns their sticks and buttons into rate actions.

import { PAD_BUTTON, RATE_ACTIONS, STICKS } from './bindings.js';
import type { Settings } from './options.js';

/** How far each way of each stick is pushed, past the dead zone, in the order of `STICKS`. */
const tilts = new Float64Array(STICKS.length);

/** A binding of a stick direction or a button to a rate action. */
interface Link {
  /** An index in `RATE_ACTIONS`. */
  readonly action: number;
  /** An index in `STICKS`, or -1 for a button. */
  readonly stick: number;
  /** An index in `Gamepad.buttons`, or -1 for a stick. */
  readonly button: number;
}

export class Gamepads {
  #links: Link[] = [];
  #forbidden = false;

  rebind({ bindings }: Settings): void {
    this.#links = RATE_ACTIONS.flatMap((actionName, action) =>
      bindings[actionName]
        .map((name) => ({ action, stick: STICKS.indexOf(name), button: Number(PAD_BUTTON.exec(name)?.[1] ?? -1) }))
        .filter(({ stick, button }) => stick >= 0 || button >= 0),
    );
  }

  /** Raises each of `amounts` to the furthest that one of its controls is pushed, from 0 to 1. */
  read(navigator: Navigator, settings: Settings, amounts: Float64Array): void {
    const { gamepad } = settings;
    if (gamepad === false || this.#forbidden || this.#links.length === 0) return;
    let pads: (Gamepad | null)[];
    try {
      pads = navigator.getGamepads();
    } catch {
      // A frame's permissions policy forbids it, or the page is not secure.
      this.#forbidden = true;
      return;
    }
    for (let i = 0; i < pads.length; i++) {
      const pad = pads[i];
      if (!pad || (gamepad !== true && gamepad !== i)) continue;
      // Without the standard layout, an axis may be a pedal or a trigger, which rests at one end.
      if (pad.mapping === 'standard' || settings.unmappedPads) this.#readPad(pad, settings, amounts);
    }
  }

  #readPad({ axes, buttons }: Gamepad, settings: Settings, amounts: Float64Array): void {
    const { deadZone, stickCurve } = settings;
    for (let axis = 0; axis < 4; axis += 2) {
      const x = axis < axes.length ? axes[axis] : 0;
      const y = axis + 1 < axes.length ? axes[axis + 1] : 0;
      // The dead zone is round, so that it bends no direction, and the rate starts from 0 at its edge.
      const tilt = Math.sqrt(x * x + y * y);
      const scale = tilt > deadZone ? ((Math.min(tilt, 1) - deadZone) / (1 - deadZone)) ** stickCurve / tilt : 0;
      tilts[2 * axis] = -(tilts[2 * axis + 1] = x * scale);
      tilts[2 * axis + 2] = -(tilts[2 * axis + 3] = y * scale);
    }
    const links = this.#links;
    for (let i = 0; i < links.length; i++) {
      const { action, stick, button } = links[i];
      if (button >= buttons.length) continue;
      const amount = stick >= 0 ? tilts[stick] : (buttons[button].value - deadZone) / (1 - deadZone);
      if (amount > amounts[action]) amounts[action] = Math.min(amount, 1);
    }
  }
}
