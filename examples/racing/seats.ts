// Each player's controls, and the panel that shows them.
import { Color } from 'three';
import { addTouchControls, element, type Keys } from '../kit/index.js';
import { COLOURS } from './car-model.js';

/** For each player: throttle, left, brake, right, camera and respawn. */
export const KEYS = [
  ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyQ', 'KeyE'],
  ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight', 'KeyN', 'KeyM'],
  ['KeyI', 'KeyJ', 'KeyK', 'KeyL', 'KeyU', 'KeyO'],
  ['KeyT', 'KeyF', 'KeyG', 'KeyH', 'KeyR', 'KeyY'],
];

const ARROWS: Record<string, string> = { ArrowUp: '↑', ArrowLeft: '←', ArrowDown: '↓', ArrowRight: '→' };

/** Gives each player a hidden panel, `seat-N`, which shows their keys, `place-N` and `status-N`. */
export function addSeats(): void {
  const { content } = element('seat') as HTMLTemplateElement;
  KEYS.forEach((codes, index) => {
    const seat = document.importNode(content.querySelector('section')!, true);
    const names = codes.map((code) => ARROWS[code] ?? code.slice(-1));
    const labels = [names.slice(0, 4).join(' '), ...names.slice(4)];
    seat.querySelectorAll('kbd').forEach((key, i) => key.append(labels[i]));
    seat.id = `seat-${index}`;
    seat.querySelector('b')!.id = `place-${index}`;
    seat.querySelector('span')!.id = `status-${index}`;
    seat.style.setProperty('--colour', new Color(COLOURS[index]).getStyle());
    document.body.append(seat);
  });
}

/** Lets the first player drive by touch. */
export function addTouchSeat(keys: Keys): void {
  const [throttle, left, brake, right, camera, rescue] = KEYS[0];
  addTouchControls(keys, { left, right }, [
    { label: 'Go', code: throttle },
    { label: 'Brake', code: brake },
    { label: 'Camera', code: camera, minor: true },
    { label: 'Respawn', code: rescue, minor: true },
    { label: 'Replay', code: 'Enter', minor: true },
    { label: 'New race', code: 'Backspace', minor: true },
  ]);
}
