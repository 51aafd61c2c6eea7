// The control for a transition: its type, its duration, and the inputs of that type.

import type { TransitionDefinition } from '../../../../shared/definition.js';
import { isRecord } from '../../../../shared/errors.js';
import { isTarget, shapeOf } from '../common/pin-types.js';
import { secondsOf } from '../document/sequence-edits.js';
import { changeWatch, element } from '../dom.js';
import type { Catalog, CatalogPin } from '../model/catalog.js';
import type { Control, Host, Row } from './control.js';
import { createSelect } from './plain-controls.js';
import { startOf } from './start-values.js';

const DURATION: CatalogPin = { name: 'duration', type: 'number', min: 0, default: 0.5, doc: 'Seconds.' };

export function transitionControl(host: Host): Control {
  const { required, wrapped } = host.shape;
  const below = element('div', 'field-nest');
  const pinsChanged = changeWatch();
  let blend: TransitionDefinition | undefined;
  let rows: [CatalogPin, Row][] = [];

  const types = (): Catalog['transitions'] | undefined => host.editor?.live.catalog?.transitions;
  /** A definition cannot hold a target, so those inputs are the game's to give. */
  const inputsOf = (type: string): CatalogPin[] =>
    types()
      ?.get(type)
      ?.inputs.filter((pin) => !isTarget(pin)) ?? [];

  const picker = createSelect(host.name, (type) => {
    if (type === undefined || type === 'cut') return host.edit(type);
    const needed = inputsOf(type).filter((pin) => pin.required);
    const duration = wrapped ? blend?.duration : blend ? secondsOf(blend) : DURATION.default;
    host.edit({
      type,
      ...(duration !== undefined && { duration }),
      ...Object.fromEntries(needed.map((pin) => [pin.name, startOf(pin, host.editor)])),
    });
  });

  function rowFor(pin: CatalogPin): Row {
    const put = (value: unknown): unknown =>
      Object.fromEntries(Object.entries({ ...blend, [pin.name]: value }).filter(([, each]) => each !== undefined));
    return host.part(below, { name: pin.name, shape: { ...shapeOf(pin), wrapped: true }, help: pin.doc, put });
  }

  return {
    beside: picker.element,
    below,
    show(value, isSet) {
      blend = isRecord(value) ? (value as TransitionDefinition) : undefined;
      const type = blend?.type ?? (value === 'cut' ? value : undefined);
      const names = new Set([...(wrapped ? [] : ['cut']), ...(types()?.keys() ?? []), ...(type ? [type] : [])]);
      const unset = [undefined, type && !isSet ? `${type} (default)` : 'not set'] as const;
      const entries = Array.from(names, (name) => [name, name] as const);
      picker.show(required && isSet ? entries : [unset, ...entries], isSet ? type : undefined);
      picker.element.title = types()?.get(type!)?.description.replaceAll('`', '') ?? '';

      const timed = !wrapped || blend?.duration !== undefined;
      const pins = blend ? [...(timed ? [DURATION] : []), ...inputsOf(blend.type)] : [];
      if (pinsChanged([type, pins])) {
        for (const [, row] of rows) row.dispose();
        rows = pins.map((pin) => [pin, rowFor(pin)]);
      }
      for (const [pin, row] of rows) {
        const fallback = pin.type === 'transition' ? (pin.default ?? { type: 'linear' }) : pin.default;
        row.show(blend![pin.name], pin === DURATION ? secondsOf(blend!) : fallback);
      }
    },
  };
}
