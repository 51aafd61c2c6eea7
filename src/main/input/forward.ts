// Carries input from the page to a game that runs in a worker. The page's end is an ordinary input, since only the page
// can lock the pointer, prevent a default or poll a pad. Distances cross as they come, and held controls as rates, which
// the worker applies by its own frames.

import { fail, mismatch } from '../../../shared/errors.js';
import { type CameraInput, checkRealDt, checkTurnScale, checkView, createCameraInput } from './camera-input.js';
import { type CameraInputOptions, mergeOptions } from './options.js';
import { MAX_LOG_ZOOM, type SteeredView } from './surface.js';

/** The page's end. It polls keys and pads by itself, so it has no `update`. */
export interface ForwardedInput extends Omit<CameraInput, 'update'> {
  /** Transfer this to the worker, and give it to `receiveCameraInput`. */
  readonly port: MessagePort;
}

/** The worker's end. */
export type ReceivedInput = Pick<CameraInput, 'alive' | 'enabled' | 'turnScale' | 'update' | 'set' | 'dispose'>;

/** Where each number is in a list of rates. They are what one second gives, with the zoom as a logarithm. */
const [YAW, PITCH, RIGHT, UP, ZOOM, RATES] = [0, 1, 2, 3, 4, 5];

type ToWorker =
  | ['look' | 'pan', number, number]
  | ['zoom', number]
  | ['setCursor', number | null, number?, boolean?]
  | ['rates', Float64Array]
  | ['end'];
type ToPage = ['start'] | ['enabled', boolean] | ['set', CameraInputOptions] | ['end'];

/** Reads the player's input on the page, for a view that is in a worker. It takes the options of `createCameraInput`. */
export function forwardCameraInput(element: HTMLElement, options: CameraInputOptions = {}): ForwardedInput {
  const { port1: port, port2 } = new MessageChannel();
  const rates = new Float64Array(RATES);
  const sent = new Float64Array(RATES);
  let polling = false;
  // A port keeps what it is sent, and all that the player did while the game loaded would come at once.
  let started = false;
  const send = (...message: ToWorker): void => {
    if (started) port.postMessage(message);
  };
  const view: SteeredView = {
    alive: true,
    look(yaw, pitch) {
      if (!polling) return send('look', yaw, pitch);
      rates[YAW] = yaw;
      rates[PITCH] = pitch;
    },
    pan(x, y) {
      if (!polling) return send('pan', x, y);
      rates[RIGHT] = x;
      rates[UP] = y;
    },
    zoom(factor) {
      if (polling) rates[ZOOM] = Math.log(factor);
      else send('zoom', factor);
    },
    setCursor: (x: number | null, y?: number, dragging?: boolean) => send('setCursor', x, y, dragging),
  };
  const input = createCameraInput(view, element, options);
  const [update, dispose] = [input.update.bind(input), input.dispose.bind(input)];
  const page = element.ownerDocument;
  const window = page.defaultView!;

  function poll(): void {
    rates.fill(0);
    polling = true;
    if (!page.hidden) update(1);
    polling = false;
    let changed = false;
    for (let i = 0; i < RATES; i++) changed ||= rates[i] !== sent[i];
    if (!changed || !started) return;
    sent.set(rates);
    send('rates', rates);
  }
  function onFrame(): void {
    request = window.requestAnimationFrame(onFrame);
    poll();
  }
  function end(): void {
    dispose();
    window.cancelAnimationFrame(request);
    page.removeEventListener('visibilitychange', poll);
    port.postMessage(['end'] satisfies ToWorker);
    port.close();
  }

  let request = window.requestAnimationFrame(onFrame);
  // A hidden page gets no frames, while the worker may go on with the last rates.
  page.addEventListener('visibilitychange', poll);
  port.addEventListener('message', ({ data }: MessageEvent<ToPage>) => {
    if (data[0] === 'start') started = true;
    else if (data[0] === 'enabled') input.enabled = data[1];
    else if (data[0] === 'set') input.set(data[1]);
    else end();
  });
  port.start();
  return Object.assign(input, {
    port: port2,
    dispose: end,
    update: () => fail('input.update', 'call it in the worker, on what receiveCameraInput returns'),
  });
}

/** Steers a view in a worker by the input that `forwardCameraInput` reads on the page. */
export function receiveCameraInput(view: SteeredView, port: MessagePort): ReceivedInput {
  checkView(view, 'receiveCameraInput: view');
  if (!(port instanceof MessagePort)) mismatch('receiveCameraInput: port', 'the `port` of forwardCameraInput', port);
  const send = (...message: ToPage): void => port.postMessage(message);
  /** The rates that hold now, and those of the next frame. So a key that is tapped between two frames counts for one. */
  const held = new Float64Array(RATES);
  const due = new Float64Array(RATES);
  let fresh = false;
  let open = true;
  let enabled = true;
  let turnScale = 1;

  const input: ReceivedInput = {
    get alive() {
      return open && view.alive;
    },
    get enabled() {
      return enabled && input.alive;
    },
    set enabled(value) {
      if (typeof value !== 'boolean') mismatch('input.enabled', 'true or false', value);
      if (value === enabled) return;
      if (!value && open) view.setCursor(null);
      send('enabled', (enabled = value));
    },
    get turnScale() {
      return turnScale;
    },
    set turnScale(scale) {
      turnScale = checkTurnScale(scale);
    },
    update(realDt) {
      if (!input.alive) return input.dispose();
      checkRealDt(realDt);
      if (enabled) {
        view.look(due[YAW] * realDt * turnScale, due[PITCH] * realDt * turnScale);
        view.pan(due[RIGHT] * realDt, due[UP] * realDt);
        view.zoom(Math.exp(Math.min(Math.max(due[ZOOM] * realDt, -MAX_LOG_ZOOM), MAX_LOG_ZOOM)));
      }
      due.set(held);
      fresh = false;
    },
    set(options) {
      mergeOptions({}, options, 'input.set: options');
      send('set', options);
    },
    dispose() {
      if (!open) return;
      open = false;
      view.setCursor(null);
      send('end');
      port.close();
    },
  };

  port.addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
    if (data[0] === 'end' || !input.alive) return input.dispose();
    if (data[0] === 'rates') {
      held.set(data[1]);
      if (!fresh || held.some((rate) => rate !== 0)) due.set(held);
      fresh = true;
    } else if (!enabled) return;
    else if (data[0] === 'look') view.look(data[1] * turnScale, data[2] * turnScale);
    else if (data[0] === 'pan') view.pan(data[1], data[2]);
    else if (data[0] === 'zoom') view.zoom(data[1]);
    else if (data[1] === null) view.setCursor(null);
    else view.setCursor(data[1], data[2]!, data[3]);
  });
  port.start();
  send('start');
  return input;
}
