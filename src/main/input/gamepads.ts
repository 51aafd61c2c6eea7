import { PAD_BUTTON, RATE_ACTIONS, STICKS } from './bindings.js';
import type { Settings } from './options.js';

/** How far each way of each stick is pushed, past the dead zone, in the order of `STICKS`. */
const tilts = new Float64Array(8);

/** Reads sticks and buttons into rate actions. */
export class Gamepads {
  /** Pairs: an action, and a control, which is an index in `STICKS` or a button's after those. */
  #links: number[] = [];
  #forbidden = false;

  rebind({ bindings }: Settings): void {
    this.#links = RATE_ACTIONS.flatMap((action, index) =>
      bindings[action].flatMap((name) => {
        const button = PAD_BUTTON.exec(name);
        const control = button ? STICKS.length + Number(button[1]) : STICKS.indexOf(name);
        return control < 0 ? [] : [index, control];
      }),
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
      // Pedals and throttles have no standard layout, and rest at one end of an axis.
      if (pad && (gamepad === true ? pad.mapping !== '' : gamepad === i)) this.#readPad(pad, settings, amounts);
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
    for (let i = 0; i < links.length; i += 2) {
      const button = links[i + 1] - STICKS.length;
      if (button >= buttons.length) continue;
      const amount = button < 0 ? tilts[links[i + 1]] : (buttons[button].value - deadZone) / (1 - deadZone);
      if (amount > amounts[links[i]]) amounts[links[i]] = Math.min(amount, 1);
    }
  }
}
