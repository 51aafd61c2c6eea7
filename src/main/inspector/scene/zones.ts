// Shows the framing zones over the game's picture: those of the live cameras, and those of the focus, which can be dragged.

import type { Owner } from '../document/written.js';
import { button, element, everyFrame, write } from '../dom.js';
import type { Editor } from '../editor.js';
import type { Gizmos } from '../gizmos/index.js';
import type { FocusLayout } from './focus-layout.js';
import { framingsOf, type Framing } from './handles/framing.js';
import { Zone } from './zone.js';

/** From the bottom to the top. */
const PARTS = ['soft', 'dead', 'center'] as const;

const valuesOf = ({ center, dead, soft }: Pick<Framing, 'center' | 'dead' | 'soft'>): string =>
  JSON.stringify([center, dead, soft]);

export function showZones(editor: Editor, gizmos: Gizmos, focus: FocusLayout): void {
  const root = editor.stage.picture.appendChild(element('div', 'zones'));
  let zones = new Map<string, Zone>();

  const away = element('span', 'name');
  const preview = button('', 'Preview', 'Look through this camera', () =>
    editor.preview.previewCamera(editor.focus!.name),
  );
  preview.ariaLabel = 'Preview this camera';
  const tag = root.appendChild(element('div', 'zones-away row', away, preview));

  /** Says so if the zones that can be dragged belong to another camera than the picture does. */
  function markAway(owner: Owner | undefined): void {
    const { shown, live, view } = editor;
    const running = shown.report?.views.find(({ id }) => id === view)?.stack.at(-1)?.running;
    tag.hidden = owner?.kind !== 'camera' || running?.name === owner.name;
    preview.hidden = editor.focus?.kind !== 'camera' || shown !== live;
    if (!tag.hidden) write(away, `Zones of "${owner!.name}", which is not on screen`);
  }

  function update(): void {
    const kept = new Map<string, Zone>();
    const add = (key: string, framing: Framing, faint: boolean, offers: boolean): void => {
      for (const part of PARTS) {
        const settable = framing.set[part] !== undefined;
        if (!framing[part] && !(offers && settable)) continue;
        const name = `${key} ${part} ${settable}`;
        const zone = zones.get(name) ?? new Zone(editor, framing, part);
        if (!zone.element.parentNode) root.append(zone.element);
        zone.show(framing, faint);
        kept.set(name, zone);
      }
    };

    let owner: Owner | undefined;
    if (gizmos.show.zones) {
      const { nodes } = focus;
      const edited = framingsOf(nodes);
      const selected = editor.focus && 'node' in editor.focus ? editor.focus.node : undefined;
      // A zone that is not set yet is offered while its node is selected.
      for (const each of edited)
        add(`${nodes[0].owner.name} ${each.node} ${each.label}`, each, false, each.node === selected);
      if (kept.size > 0) owner = nodes[0].owner;
      // The live values differ from the written ones if the game drives them, and trail behind them during a drag.
      const dragging = [...kept.values()].some((zone) => zone.dragging);
      for (const shape of dragging ? [] : gizmos.shapes) {
        if (shape.kind !== 'zone' || edited.some((each) => valuesOf(each) === valuesOf(shape))) continue;
        add(shape.key, { ...shape, node: '', set: {} }, !shape.active || edited.length > 0, false);
      }
    }
    for (const [name, zone] of zones) if (!kept.has(name)) zone.element.remove();
    zones = kept;
    markAway(owner);

    const { x, y, z, w } = gizmos.region;
    root.style.inset = [1 - y - w, 1 - x - z, y, x].map((share) => `${100 * share}%`).join(' ');
  }

  everyFrame(() => editor.isOpen && editor.live.alive && update(), editor.signal);
}
