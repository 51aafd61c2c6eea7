// No driver can press a gamepad, so pads are stood in for. Real mouse, touch and key events are in test/e2e/input.test.ts.
import { createCameraInput, forwardCameraInput, receiveCameraInput } from 'dollygrip/input';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { anglesOf, createScene } from '../support/scene.js';
import { createGame, THREADED } from './support/game.js';

const HEAD = { nodes: [{ node: 'lookInput', yaw: 0, pitch: 0 }] };
const near = (...values) => values.map((value) => expect.closeTo(value, 6));

function add(html) {
  const element = document.createRange().createContextualFragment(html).firstElementChild as HTMLElement;
  document.body.append(element);
  onTestFinished(() => element.remove());
  return element;
}

function attach(view, options = {}, element = add('<canvas width="300" height="150" tabindex="0"></canvas>')) {
  const input = createCameraInput(view, element, options);
  onTestFinished(() => input.dispose());
  return { input, element };
}

function plugIn(count) {
  const pads = Array.from({ length: count }, () => ({
    mapping: 'standard',
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ value: 0 })),
  }));
  const spy = vi.spyOn(navigator, 'getGamepads').mockImplementation(() => pads as any);
  onTestFinished(() => spy.mockRestore());
  return pads;
}

function key(type, code, more = {}, target: EventTarget = document.body) {
  target.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true, composed: true, cancelable: true, ...more }));
}

/** An input on a view that only adds up what it is told. `second` is what one second then gives. */
function tally(options) {
  let sum;
  const view = {
    alive: true,
    look: (yaw, pitch) => (sum.look = [sum.look[0] + yaw, sum.look[1] + pitch]),
    pan: (x, y) => (sum.pan = [sum.pan[0] + x, sum.pan[1] + y]),
    zoom: (factor) => (sum.zoom *= factor),
    setCursor() {},
  };
  const { input, element } = attach(view, options);
  function second(act = () => {}) {
    sum = { look: [0, 0], pan: [0, 0], zoom: 1 };
    act();
    input.update(1);
    return sum;
  }
  return { input, element, second };
}

describe.for(THREADED)('the turn does not depend on the frame rate, on %s', (transport) => {
  const devices = {
    mouse(element) {
      const lock = vi.spyOn(document, 'pointerLockElement', 'get').mockReturnValue(element);
      onTestFinished(() => lock.mockRestore());
      let sent = 0;
      return (share) => {
        const movementX = Math.round(900 * share) - sent;
        sent += movementX;
        element.dispatchEvent(new MouseEvent('mousemove', { movementX, bubbles: true }));
      };
    },
    stick() {
      plugIn(1)[0].axes[2] = 1;
      return () => {};
    },
  };
  const cases = Object.keys(devices).flatMap((device) =>
    [30, 60, 144].flatMap((fps) => ['running', 'stalled'].map((worker) => ({ device, fps, worker }))),
  );

  test.for(cases)('$device, $fps fps, worker $worker: 90° in half a second', async ({ device, fps, worker }) => {
    const { cameras, resume } = await createGame(transport);
    const yaw = () => anglesOf(cameras.read().quaternion)[0];
    cameras.activate(await cameras.define('head', HEAD));
    cameras.submit(0);
    await cameras.settled();
    const { input, element } = attach(cameras);
    const move = devices[device](element);
    // In another view, so that this one keeps its camera.
    if (worker === 'stalled') cameras.addView().activate('stall');

    const frames = fps / 2;
    for (let frame = 1; frame <= frames; frame++) {
      move(frame / frames);
      input.update(1 / fps);
      cameras.submit(1 / fps);
      if (worker === 'stalled') continue;
      await cameras.settled();
      expect(Math.abs(yaw() + (90 * frame) / frames), 'on its own frame, to half a count').toBeLessThan(0.0501);
    }
    expect(cameras.read(0).frame).toBe(worker === 'stalled' ? 1 : 1 + frames);
    resume();
    await cameras.settled();
    expect([cameras.read().frame, yaw()]).toEqual(near(1 + frames, -90));
  });
});

describe('gamepads', () => {
  test('the dead zone is round, the rate starts from its edge, and a corner is no faster', () => {
    const [pad] = plugIn(1);
    const { input, second } = tally({ deadZone: 0.2, degreesPerSecond: 100 });
    const turnAt = (x, y) => second(() => void pad.axes.splice(2, 2, x, y)).look;
    expect(turnAt(0.14, -0.14)).toEqual([0, 0]);
    expect(turnAt(0.36, -0.48)).toEqual(near(-30, 40));
    expect(turnAt(-1, 1)).toEqual(near(100 * Math.SQRT1_2, -100 * Math.SQRT1_2));
    expect(turnAt(NaN, 0)).toEqual([0, 0]);
    input.set({ stickCurve: 2, invertX: true, invertY: true, sensitivity: 2 });
    expect(turnAt(0.36, -0.48)).toEqual(near(30, -40));
    input.turnScale = 0.1;
    expect(turnAt(0.36, -0.48)).toEqual(near(3, -4));
  });

  test('the left stick pans as fast across as up, and a trigger zooms by its travel', () => {
    const [pad] = plugIn(1);
    const { second } = tally({ scheme: 'map', deadZone: 0, zoomPerSecond: 9 });
    pad.axes = [0.6, -0.8, 0, 0];
    pad.buttons[7].value = 0.5;
    // The canvas is twice as wide as it is high.
    expect(second()).toEqual({ look: [0, 0], pan: near(0.6, 1.6), zoom: near(3)[0] });
  });

  test('in flight the left stick is as fast in every direction, the triggers rise, and a boost multiplies', () => {
    const [pad] = plugIn(1);
    const { second } = tally({ scheme: 'fly', deadZone: 0 });
    pad.axes = [0.6, -0.8, 0, 0];
    expect(second()).toEqual({ look: [0, 0], pan: near(0.6, 0), zoom: near(Math.exp(1.6))[0] });
    pad.axes = [0, -1, 0, 0];
    pad.buttons[7].value = pad.buttons[10].value = 1;
    const { pan, zoom } = second();
    expect([...pan, Math.log(zoom)]).toEqual(near(0, 8 * Math.SQRT1_2, 8 * Math.SQRT1_2));
  });

  test('each view follows its own pad, and a pad may be unplugged', async () => {
    const pads = plugIn(2);
    const { cameras } = await createScene({ cameras: { head: HEAD } });
    const views = [cameras, cameras.addView()];
    const inputs = views.map((view, gamepad) => attach(view, { gamepad, pointer: false }).input);
    for (const view of views) view.activate('head');
    const play = () => {
      for (const input of inputs) input.update(0.1);
      cameras.submit(0.1);
      return views.flatMap((view) => anglesOf(view.read().quaternion).slice(0, 2));
    };
    pads[0].axes[2] = -1;
    pads[1].axes[3] = 1;
    expect(play()).toEqual(near(18, 0, 0, -18));
    pads[0] = null;
    expect(play()).toEqual(near(18, 0, 0, -36));
    views[1].remove();
    inputs[1].update(0.1);
    expect(inputs.map((input) => input.alive)).toEqual([true, false]);
  });

  test('a pad with no standard mapping counts only on request, and nothing counts while the window is blurred', () => {
    Object.assign(plugIn(1)[0], { mapping: '', axes: [0, 0, -1], buttons: [] });
    const { input, second } = tally({ scheme: 'orbit' });
    expect(second().look).toEqual([0, 0]);
    input.set({ gamepad: 0 });
    expect(second().look).toEqual([0, 0]);
    input.set({ unmappedPads: true });
    expect(second().look).toEqual(near(180, 0));
    dispatchEvent(new Event('blur'));
    expect(second().look).toEqual([0, 0]);
    dispatchEvent(new Event('focus'));
    expect(second().look).toEqual(near(180, 0));
  });

  test('keys still work where a policy forbids gamepads', () => {
    plugIn(0);
    vi.mocked(navigator.getGamepads).mockImplementation(() => {
      throw new DOMException('Disallowed by permissions policy', 'SecurityError');
    });
    const { second } = tally({ scheme: 'orbit' });
    expect(second(() => key('keydown', 'ArrowUp')).look).toEqual(near(0, 180));
  });
});

test('a spike as the first move of each lock is dropped, and a small first move or a later flick is not', () => {
  const { element, second } = tally({});
  const lock = vi.spyOn(document, 'pointerLockElement', 'get').mockReturnValue(null);
  onTestFinished(() => lock.mockRestore());
  const turn = (movementX) =>
    -second(() => void element.dispatchEvent(new MouseEvent('mousemove', { movementX, bubbles: true }))).look[0];
  const lockTo = (target) => (lock.mockReturnValue(target), document.dispatchEvent(new Event('pointerlockchange')));
  for (const [moves, turns] of [
    [
      [900, 5, 900],
      [0, 0.5, 90],
    ],
    [
      [0, -400, 900],
      [0, 0, 90],
    ],
    [
      [30, 900],
      [3, 90],
    ],
  ]) {
    lockTo(element);
    expect(moves.map(turn)).toEqual(near(...turns));
    lockTo(null);
  }
});

describe('forwarded input', () => {
  async function forward(options) {
    const element = add('<canvas width="300" height="150"></canvas>');
    const page = forwardCameraInput(element, options);
    onTestFinished(() => page.dispose());
    const { cameras } = await createScene({ cameras: { head: HEAD } });
    cameras.activate('head');
    const yawAfter = (input, dt) => (input.update(dt), cameras.submit(dt), anglesOf(cameras.read().quaternion)[0]);
    return { element, page, cameras, yawAfter };
  }
  /** Lets the page poll, and its messages arrive. */
  async function frames() {
    for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
  }

  test("a stick turns by the receiver's own frames, and a tap between two of them counts for one", async () => {
    const [pad] = plugIn(1);
    const { page, cameras, yawAfter } = await forward({ scheme: 'orbit' });
    pad.axes[2] = -1;
    await frames();
    const input = receiveCameraInput(cameras, page.port);
    await frames();
    expect([yawAfter(input, 0.1), yawAfter(input, 0.05)]).toEqual(near(18, 27));
    input.turnScale = 0.5;
    expect(yawAfter(input, 0.1)).toBeCloseTo(36);
    pad.axes[2] = 0;
    await frames();
    expect(yawAfter(input, 0.1)).toBeCloseTo(36);
    key('keydown', 'ArrowRight');
    key('keyup', 'ArrowRight');
    await frames();
    expect([yawAfter(input, 0.1), yawAfter(input, 0.1)]).toEqual(near(27, 27));
  });

  test('the receiver changes options, pauses and ends the input on the page', async () => {
    const { element, page, cameras } = await forward({});
    expect(() => receiveCameraInput(cameras, page as any)).toThrow('receiveCameraInput: port');
    expect(() => (page as any).update(1)).toThrow('call it in the worker');
    const input = receiveCameraInput(cameras, page.port);
    expect(() => input.set({ scheme: 'fli' } as any)).toThrow('did you mean "fly"?');
    input.set({ scheme: 'fly' });
    input.enabled = false;
    await vi.waitFor(() => expect([page.options.scheme, page.enabled]).toEqual(['fly', false]));
    input.enabled = true;
    await vi.waitFor(() => expect(page.enabled).toBe(true));
    cameras.dispose();
    input.update(0.1);
    await vi.waitFor(() => expect([page.alive, element.hasAttribute('style')]).toEqual([false, false]));
  });

  test('disposing of the page ends the receiver', async () => {
    const { page, cameras } = await forward({});
    const input = receiveCameraInput(cameras, page.port);
    page.dispose();
    await vi.waitFor(() => expect(input.alive).toBe(false));
  });
});

describe('keys and the wheel', () => {
  test.for(['body', 'window'])('a key that a later listener on the %s has handled does not steer', (where) => {
    const [one, other] = [tally({ scheme: 'orbit' }), tally({ scheme: 'orbit' })];
    const target = where === 'body' ? document.body : window;
    let handles = true;
    const handle = (event) => handles && event.code === 'ArrowRight' && event.preventDefault();
    target.addEventListener('keydown', handle);
    onTestFinished(() => target.removeEventListener('keydown', handle));
    const yaws = (code, more = {}) => (key('keydown', code, more), [one.second().look[0], other.second().look[0]]);
    expect(yaws('ArrowRight')).toEqual([0, 0]);
    handles = false;
    expect(yaws('ArrowRight', { repeat: true })).toEqual([0, 0]);
    key('keyup', 'ArrowRight');
    expect(yaws('ArrowRight'), 'one input does not take the other for the page').toEqual(near(-180, -180));
    handles = true;
    expect(yaws('ArrowRight', { repeat: true }), 'a menu has opened under the held key').toEqual([0, 0]);
    expect(yaws('ArrowLeft')).toEqual(near(180, 180));
  });

  test('fields, shortcuts and keys outside the focus are left alone', () => {
    const { input, element, second } = tally({ scheme: 'orbit' });
    const turns = (target, more = {}) => {
      const { look } = second(() => key('keydown', 'ArrowLeft', more, target));
      key('keyup', 'ArrowLeft');
      return look[0] !== 0;
    };
    const hidden = add('<div></div>').attachShadow({ mode: 'open' }).appendChild(document.createElement('input'));
    const fields = ['<textarea></textarea>', '<select></select>', '<p contenteditable></p>', '<input type="range">'];
    expect([hidden, ...fields.map(add)].filter((field) => turns(field))).toEqual([]);
    expect(['altKey', 'ctrlKey', 'metaKey'].filter((held) => turns(document.body, { [held]: true }))).toEqual([]);
    expect(turns(add('<input type="checkbox">'))).toBe(true);
    input.set({ keyboard: 'focus' });
    expect([turns(document.body), turns(element)]).toEqual([false, true]);
  });

  test('bindings change under a held key, take a control from its usual action, and can be undone', () => {
    const { input, second } = tally({ scheme: 'map' });
    expect(second(() => key('keydown', 'KeyW'))).toMatchObject({ look: [0, 0], pan: near(0, 2) });
    input.set({ bindings: { turnUp: ['KeyW'] } });
    input.set({ bindings: { zoomIn: [] } });
    expect(second()).toMatchObject({ look: near(0, 180), pan: [0, 0] });
    expect(input.options.bindings.panUp).toEqual(['ArrowUp', 'LeftStickUp']);
    input.set({ bindings: { turnUp: undefined } });
    expect(second()).toMatchObject({ look: [0, 0], pan: near(0, 2) });
    input.enabled = false;
    input.enabled = true;
    expect(second().pan, 'a key may have gone up unseen').toEqual([0, 0]);
  });

  test('a notch zooms alike in pixels, lines and pages', () => {
    const { input, element, second } = tally({ scheme: 'orbit', zoomPerNotch: 2 });
    const { x, y } = element.getBoundingClientRect();
    const notch = (deltaY, deltaMode) =>
      second(() => {
        element.dispatchEvent(new WheelEvent('wheel', { deltaY, deltaMode, clientX: x + 9, clientY: y + 9 }));
      }).zoom;
    expect([notch(-100, 0), notch(-3, 1), notch(1, 2)]).toEqual(near(2, 2, 0.5));
    input.set({ invertZoom: true });
    expect(notch(-100, 0)).toBeCloseTo(0.5);
  });
});

test.for([
  [{ sensitivty: 2 }, 'options.sensitivty: no such option; did you mean "sensitivity"?'],
  [{ scheme: 'orbt' }, 'did you mean "orbit"?'],
  [{ sensitivity: NaN }, 'options.sensitivity: expected a number from 0'],
  [{ deadZone: 1 }, 'options.deadZone: expected a number from 0 to 0.99, got 1'],
  [{ invertY: 'yes' }, 'options.invertY: expected true or false'],
  [{ gamepad: -1 }, "options.gamepad: expected a pad's index"],
  [{ region: [0, 0, 0, 1] }, 'options.region: expected left, top, width and height'],
  [{ bindings: { panUpp: [] } }, 'did you mean "panUp"?'],
  [{ bindings: { panUp: 'KeyW' } }, 'options.bindings.panUp: expected an array'],
  [{ bindings: { panUp: ['w'] } }, `panUp[0]: "w" is no key's code`],
  [{ bindings: { zoomIn: ['Wheel'] } }, 'gives a distance, not a rate'],
  [{ bindings: { zoom: ['KeyZ'] } }, '"KeyZ" cannot drive zoom'],
  [{ bindings: { turnUp: ['RightStikUp'] } }, 'did you mean "RightStickUp"?'],
])('%j is refused, and changes nothing', ([options, message]) => {
  expect(() => tally(options)).toThrow(message);
  const { input } = tally({});
  const before = structuredClone(input.options);
  expect(() => input.set({ invertX: true, ...options })).toThrow(message);
  input.set({});
  expect(input.options).toEqual(before);
});

test("a bad time is refused; a disposed input does nothing, and has put the element's styles back", async () => {
  const { cameras } = await createScene({});
  const { input, element } = attach(cameras, {}, add('<canvas style="touch-action: pan-y !important"></canvas>'));
  for (const dt of [-1, NaN, Infinity, undefined]) expect(() => input.update(dt)).toThrow('input.update: realDt');
  expect(() => (input.turnScale = NaN)).toThrow('input.turnScale');
  input.dispose();
  input.enabled = true;
  input.set({ sensitivity: 5 });
  expect([input.alive, input.enabled, input.options.sensitivity]).toEqual([false, false, 1]);
  expect(element.style.cssText).toBe('touch-action: pan-y !important;');
});

test('an input whose view has ended gives the page back at the next event', async () => {
  const { cameras } = await createScene({});
  const { element } = attach(cameras, { scheme: 'orbit' });
  const arrowScrolls = () =>
    element.dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowUp', bubbles: true, cancelable: true }));
  expect(arrowScrolls()).toBe(false);
  cameras.dispose();
  expect([arrowScrolls(), element.hasAttribute('style')]).toEqual([true, false]);
});
