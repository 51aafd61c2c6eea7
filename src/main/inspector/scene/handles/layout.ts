// Gathers the handles of whatever is in focus.

import type { VolumeDefinition } from '../../../../../shared/definition.js';
import { own } from '../../../../../shared/errors.js';
import type { Definitions } from '../../../core/definitions.js';
import type { Draft } from '../../document/camera-document.js';
import type { Focus } from '../../editor.js';
import type { Triple } from '../../model/types.js';
import { nodesOf } from './inputs.js';
import { NODE_HANDLES } from './node-handles.js';
import { tripleOf, worldSpace } from './space.js';
import { startPoseOf } from './start-pose.js';
import type { Handle, Layout, Surroundings } from './types.js';
import { addBoxHandles, addSphereHandles } from './volume-handles.js';

export function layoutOf(definitions: Definitions, focus: Focus | undefined, around: Surroundings): Layout {
  if (focus?.kind === 'selection') return selectionLayout(definitions, focus.name, focus.rule, around);
  const layout: Layout = { handles: [], shapes: [] };
  const nodes = nodesOf(definitions, focus);
  const counts = new Map<string, number>();
  for (const node of nodes) {
    const part: Layout = { handles: [], shapes: layout.shapes };
    for (const add of own(NODE_HANDLES, node.type) ?? []) add(part, node, around);
    for (const handle of part.handles) {
      const count = (counts.get(handle.id) ?? 0) + 1;
      counts.set(handle.id, count);
      const label = count > 1 ? `${handle.label} (${count})` : handle.label;
      layout.handles.push({ ...within(node.key, handle), label, node: node.key });
    }
  }
  const pose = startPoseOf(nodes, around);
  if (pose) layout.shapes.push({ kind: 'frustum', pose });
  return layout;
}

/** Makes a handle's ids unique among those of all nodes or rules. */
function within(holder: string, handle: Handle): Handle {
  return { ...handle, id: `${holder} ${handle.id}`, inserted: handle.inserted && `${holder} ${handle.inserted}` };
}

/** Every volume can be moved. With a rule selected, only its own can be resized, which keeps the picture clear. */
function selectionLayout(
  definitions: Definitions,
  name: string,
  selected: number | undefined,
  around: Surroundings,
): Layout {
  const layout: Layout = { handles: [], shapes: [] };
  const common = { space: worldSpace(around.origin), digits: around.digits, role: 'selection' } as const;
  own(definitions.selections ?? {}, name)?.rules.forEach(({ volume, camera }, rule) => {
    if (!volume) return;
    const part: Layout = { handles: [], shapes: layout.shapes };
    const resizes = (selected ?? rule) === rule;
    const write = (draft: Draft, change: Partial<VolumeDefinition>): void => {
      const written = own(draft.selections ?? {}, name)?.rules[rule]?.volume;
      if (!written || 'min' in written !== 'min' in volume) throw new Error(`That volume of "${name}" has gone.`);
      Object.assign(written, change);
    };
    if ('min' in volume) {
      const move = (draft: Draft, min: Triple, max: Triple): void => write(draft, { min, max });
      const [min, max] = [tripleOf(volume.min)!, tripleOf(volume.max)!];
      addBoxHandles(part, { ...common, min, max, move, resize: resizes ? move : undefined });
    } else {
      addSphereHandles(part, {
        ...common,
        center: tripleOf(volume.center)!,
        radius: volume.radius,
        move: (draft, center) => write(draft, { center }),
        resize: resizes ? (draft, radius) => write(draft, { radius }) : undefined,
      });
    }
    for (const handle of part.handles)
      layout.handles.push({
        ...within(`rules[${rule}]`, handle),
        label: `${handle.label} of rule ${rule + 1}, ${camera}`,
        rule,
      });
  });
  return layout;
}
