// A channel's place depends on the order in which cameras were defined, so stored poses hold channels by name.

import { checkRecord, isRecord, own } from '../../../../shared/errors.js';
import { readNumber } from '../../../../shared/exact-json.js';
import { CHANNELS } from '../../../../shared/pose-fields.js';
import type { Channels } from '../../../../shared/protocol.js';

export function nameChannels<View>(view: View, names: Channels): View {
  const byName = (values: unknown): unknown =>
    Object.fromEntries(names.flatMap((name, i) => (name ? [[name, (values as unknown[])[i]]] : [])));
  return mapChannels(view, byName, '') as View;
}

/** A channel that no camera names any more is dropped, and a new one is 0. */
export function placeChannels<View>(view: View, names: Channels, path: string): View {
  const byPlace = (stored: unknown, at: string): unknown => {
    const values = checkRecord(stored, at);
    return Array.from({ length: CHANNELS }, (_, i) => {
      const value = own(values, names[i]) ?? 0;
      readNumber(value, `${at}.${names[i]}`);
      return value;
    });
  };
  return mapChannels(view, byPlace, path) as View;
}

/** These hold a game's own names and values, and no pose. */
const OPAQUE = ['params', 'variables', 'state', 'definition', 'transition'];

/** A copy in which the channels of every pose have been converted. */
function mapChannels(value: unknown, convert: (channels: unknown, path: string) => unknown, path: string): unknown {
  if (Array.isArray(value)) return value.map((item, i) => mapChannels(item, convert, `${path}[${i}]`));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => {
    const at = `${path}.${key}`;
    if (key === 'extras' && isRecord(item))
      return [key, { ...item, channels: convert(item.channels, `${at}.channels`) }];
    return [key, OPAQUE.includes(key) ? item : mapChannels(item, convert, at)];
  });
  return Object.fromEntries(entries);
}
