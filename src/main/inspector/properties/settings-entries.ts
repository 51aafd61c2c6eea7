// The rows of what a camera or a patch says beside its nodes: transitions, tags, scale and timing. Also the row that
// names a new channel.

import type { Owner } from '../document/written.js';
import type { Editor } from '../editor.js';
import { createRow } from '../fields/row.js';
import { createWrittenEntry, type Described, type Entry } from './entry.js';
import { WrittenValue } from './written-value.js';

type Setting = Described & { readonly fallback?: unknown };

/** The keys of a node that are not inputs. */
const STEP_KEYS = ['node', 'id', 'mute'];
const TRANSITION = { type: 'transition' };
const SECONDS = { type: 'number', min: 0 };
/** The seconds that a patch takes to fade, if it does not say. */
const DEFAULT_FADE = 0.2;

const SETTINGS: Record<Owner['kind'], readonly Setting[]> = {
  camera: [
    { name: 'enter', shape: TRANSITION, help: 'How this camera comes in, unless the last one’s exit or a blend says.' },
    { name: 'exit', shape: TRANSITION, help: 'How this camera is left. It wins over the next camera’s enter.' },
    {
      name: 'scale',
      shape: { type: 'number', min: 0.001, max: 10_000 },
      help: 'The world’s units in a metre. It multiplies the lengths that are not set.',
      fallback: 1,
    },
  ],
  patch: [
    { name: 'fadeIn', shape: SECONDS, help: 'Seconds to come in. The game may override this.', fallback: DEFAULT_FADE },
    { name: 'fadeOut', shape: SECONDS, help: 'Seconds to go. The game may override this.', fallback: DEFAULT_FADE },
    { name: 'duration', shape: SECONDS, help: 'Seconds until it starts to fade out. If this is not set, it stays.' },
    {
      name: 'endOnCameraChange',
      shape: { type: 'boolean' },
      help: 'Whether it fades out when its context gets another camera.',
      fallback: false,
    },
  ],
};

const tagsIn = (written: WrittenValue): string[] => (written.value ?? []) as string[];

export function tagCountOf(editor: Editor, owner: Owner): number {
  return tagsIn(new WrittenValue(editor, owner, 'tags')).length;
}

/** Makes a row for each tag, and an empty one for the next. */
function createTagEntries(editor: Editor, parent: Element, owner: Owner): Entry[] {
  const written = new WrittenValue(editor, owner, 'tags');
  const count = tagsIn(written).length;
  return Array.from({ length: count + 1 }, (_, i) => {
    const row = createRow(parent, {
      name: i < count ? `tag ${i + 1}` : 'new tag',
      shape: { type: 'string' },
      help: 'Modifiers pick cameras by their tags. Empty a tag to remove it.',
      edit(text) {
        const tag = (text as string | undefined)?.trim();
        const tags = tagsIn(written).toSpliced(i, 1, ...(tag ? [tag] : []));
        return written.write('Set tags', tags.length > 0 ? tags : undefined);
      },
      reset: () => written.reset('Reset tags'),
    });
    return {
      row,
      update() {
        row.show(tagsIn(written)[i]);
        row.mark(i === Math.max(count - 1, 0) && written.changed);
      },
    };
  });
}

export function createSettingsEntries(editor: Editor, parent: Element, owner: Owner): Entry[] {
  const entries = SETTINGS[owner.kind].map((setting) =>
    createWrittenEntry(editor, parent, new WrittenValue(editor, owner, setting.name), setting, () => setting.fallback),
  );
  return owner.kind === 'camera' ? [...entries, ...createTagEntries(editor, parent, owner)] : entries;
}

/** Makes the row that adds a named number to a `channels` node. */
export function createChannelEntry(editor: Editor, parent: Element, owner: Owner, node: string): Entry {
  const row = createRow(parent, {
    name: 'new channel',
    shape: { type: 'string' },
    help: 'Type a name. The game reads the number from pose.channels. Unset a channel to remove it.',
    async edit(text) {
      const name = (text as string | undefined)?.trim();
      if (!name) return;
      const written = new WrittenValue(editor, owner, `${node}.${name}`);
      if (written.value !== undefined || STEP_KEYS.includes(name)) throw new Error(`The name "${name}" is taken`);
      await written.write(`Add channel ${name}`, 0);
    },
  });
  return { row, update: () => row.show(undefined) };
}
