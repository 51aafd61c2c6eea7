// The buttons along the top and the bottom of the scene view.

import { dropDown } from '../common/popup.js';
import { button, changeWatch, element, fill, legend, write } from '../dom.js';
import { COLORS, css } from '../gizmos/colors.js';
import * as actions from './actions.js';
import { distance } from './handles/space.js';
import type { SceneParts } from './parts.js';
import type { Picture } from './picture.js';

/** Metres. It allows for the rounding of a place that was taken from the view. */
const SAME_PLACE = 0.1;

const HELP = [
  ['Drag', 'Orbit'],
  ['Right-drag, Alt+drag', 'Look around'],
  ['Shift+drag', 'Pan'],
  ['Scroll, pinch, + −', 'Zoom'],
  ['W A S D, Q E', 'Fly; faster with Shift'],
  ['F, G', 'Frame; follow the game'],
  ['Click a marker, N', 'Pick a handle'],
  ['Arrows, Alt+arrows', 'Nudge it, or else look'],
  ['R, P, Delete', 'Turn; insert; delete'],
  ['Shift, Esc in a drag', 'Snap; cancel'],
];

/** The legend leaves out the screen zones, which are not drawn in this view. */
const { dead: _dead, soft: _soft, ...LEGEND } = COLORS;

function createHelp(): HTMLElement[] {
  const rows = HELP.flatMap(([keys, use]) => [element('dt', '', keys), element('dd', '', use)]);
  const menu = element('div', 'menu scene-help', element('dl', '', ...rows));
  legend(
    menu,
    Object.fromEntries(Object.entries(LEGEND).map(([name, color]) => [name.replace('F', ' f'), css(color)])),
  );
  const opener = button('', '?', 'Keys and colours of the scene view', () => {});
  dropDown(opener, menu);
  return [opener, menu];
}

export function createToolStrips(parts: SceneParts): { elements: HTMLElement[]; update(picture: Picture): void } {
  const { editor, view, tool, canvas, focus, moved } = parts;
  /** A narrow pane shows the short name. After a click the keys go on flying. */
  const make = (name: string, short: string, hint: string, act: () => unknown): HTMLButtonElement => {
    const made = button('', name, hint, () => void act());
    made.ariaLabel = name;
    fill(made, element('span', 'long', name), element('span', 'short', short));
    made.addEventListener('click', ({ detail }) => {
      if (detail > 0) canvas.focus({ preventScroll: true });
      moved();
      editor.refresh();
    });
    return made;
  };
  const newCamera = make('New camera here', '+ Camera', 'Make a fixed camera with this view', () =>
    actions.newCameraHere(parts, 'camera'),
  );
  const newRail = make('New rail here', '+ Rail', 'Make a camera on a rail that starts here', () =>
    actions.newCameraHere(parts, 'rail'),
  );
  const move = make('Move camera here', 'Move here', 'Give the camera that is open this view', () =>
    actions.moveCameraHere(parts),
  );
  const addPoint = make('Add rail point here', '+ Point', 'Lead the rail on to where this view is', () =>
    actions.addRailPointHere(parts),
  );
  const addLook = make(
    'Add look target',
    '+ Look',
    'From the nearest place on the rail, look at what is under the cross',
    () => actions.addLookTarget(parts),
  );
  const follow = make('Follow the game', 'Follow', "Travel with the game's camera (G)", () => view.follow());
  const frame = make('Frame handles', 'Frame', 'Show the picked handle, or all of them (F)', () =>
    actions.frameSelection(parts),
  );
  const turn = make(
    'Turn',
    'Turn',
    'Show rings to turn it, in place of arrows (R)',
    () => (tool.turning = !tool.turning),
  );
  const insert = make('Insert point', 'Insert', 'Insert a point after this one (P)', () => tool.insert());
  const remove = make('Delete handle', 'Delete', 'Delete this point (Delete)', () => tool.remove());

  const list = element('select');
  list.title = 'Pick a handle (N)';
  list.ariaLabel = 'Handle';
  // After a choice by pointer, the arrow keys nudge the handle. After one by keyboard, they go on through the list.
  let byPointer = false;
  for (const type of ['pointerdown', 'keydown'])
    list.addEventListener(type, () => (byPointer = type === 'pointerdown'));
  list.addEventListener('change', () => {
    tool.pick(list.value || undefined);
    if (byPointer) canvas.focus({ preventScroll: true });
  });
  const listChanged = changeWatch();
  const note = element('p', 'scene-note');
  const top = element('div', 'scene-strip', newCamera, newRail, move, addPoint, addLook, element('i'), ...createHelp());
  const bottom = element('div', 'scene-strip bottom', list, turn, insert, remove, element('i'), frame, follow);

  return {
    elements: [top, note, bottom],
    update({ fault, blank }) {
      const { handles, picked } = tool;
      const rail = actions.railInFocus(parts);
      move.hidden = !actions.poseInFocus(parts);
      addPoint.hidden = !rail;
      addLook.hidden = !rail?.canLook;
      follow.ariaPressed = String(view.following);
      turn.hidden = !picked?.turn;
      turn.ariaPressed = String(tool.turning);
      insert.hidden = !picked?.insert;
      remove.hidden = !picked?.remove;
      list.hidden = handles.length === 0;
      const options = [['Pick a handle', ''], ...handles.map(({ label, id }) => [label, id])];
      if (listChanged(options)) fill(list, ...options.map(([label, id]) => new Option(label, id)));
      if (list.value !== (picked?.id ?? '')) list.value = picked?.id ?? '';
      note.classList.toggle('bad', fault !== '');
      write(note, fault || (blank ? 'Waiting for the first picture…' : noteOf()));
    },
  };

  function noteOf(): string {
    const { handles, picked, markers } = tool;
    if (picked?.rotation && tool.turning) return `${picked.rotation.map((angle) => angle.toFixed(1)).join('°, ')}°`;
    if (picked) return picked.position.map((part) => part.toFixed(focus.digits)).join(', ');
    if (
      markers.length === 0 &&
      handles.some(({ position }) => distance(position, parts.view.standpoint.position) < SAME_PLACE)
    )
      return 'You are at the camera. Fly on, or press Frame to see it.';
    if (handles.length > 0)
      return markers.length > 0 ? 'Click a marker to move it.' : 'The handles are out of view. Frame shows them.';
    if (focus.layout.shapes.some(({ kind }) => kind === 'line')) return 'This path has too many points for handles.';
    return 'Right-drag and W A S D fly. Then put a camera here.';
  }
}
