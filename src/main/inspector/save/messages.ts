// Words what stands in the way of saving.

import type { Choice, SaveResult, Trouble } from '../../files/service-files.js';
import type { Action, Message } from './card.js';

export interface Remedies {
  download(): void;
  choose(choice: Choice): void;
}

const downloadAction = (remedies: Remedies): Action => ({
  label: 'Download',
  hint: 'Download every definition, with your edits, as a camera file',
  run: () => remedies.download(),
});

export function troubleMessage(trouble: Trouble, dirty: boolean, remedies: Remedies): Message {
  const choice = (side: Choice, label: string, hint: string): Action => ({
    label,
    hint,
    run: () => remedies.choose(side),
  });
  const download = downloadAction(remedies);
  if (trouble.kind === 'conflict') {
    return {
      title: 'Changed here and in the file',
      lines: [trouble.message, 'All other changes on both sides are kept, and Undo gives you the side that you drop.'],
      clashes: trouble.clashes,
      actions: [
        choice('mine', 'Keep mine', 'Use your values in these places. The next Save writes them.'),
        choice('theirs', "Take the file's", "Use the file's values in these places"),
        download,
      ],
    };
  }
  const mayBeMine = trouble.kind === 'refused' && dirty;
  const advice = mayBeMine ? 'Mend the file, or take back the edit of yours that does not fit it.' : 'Mend the file.';
  const discard = choice('discard', 'Discard my edits', 'Use the file as it is. Undo brings your edits back.');
  return {
    title: mayBeMine ? 'The file cannot be used with your edits' : 'The file has a mistake',
    lines: [trouble.message, `Nothing is written to it meanwhile. ${advice}`],
    actions: mayBeMine ? [discard, download] : [download],
  };
}

export function leftoversMessage({ written, leftovers }: SaveResult, remedies: Remedies): Message {
  return {
    title: written.length > 0 ? `Saved ${written.join(' and ')}, but not all your edits` : 'These edits have no file',
    lines: leftovers.map(({ place, reason }) => `${place} is still unsaved: ${reason}.`),
    actions: [downloadAction(remedies)],
  };
}

export function failureMessage(reason: string, remedies: Remedies): Message {
  return { title: 'Not saved', lines: [reason, 'Your edits are still here.'], actions: [downloadAction(remedies)] };
}

export function reloadMessage(reason: string): Message {
  return {
    title: 'The page needs a reload',
    lines: [`${reason}.`, 'Save your edits, and then reload the page.'],
    actions: [
      {
        label: 'Reload',
        hint: 'Reload the page. It asks first if there is unsaved work.',
        run: () => location.reload(),
      },
    ],
  };
}
