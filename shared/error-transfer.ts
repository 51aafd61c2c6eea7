import { transferHandlers } from 'comlink';
import { pathOf } from './errors.js';

/**
 * Lets the errors that this thread throws through Comlink keep their `path`. Comlink sends an error as a record of its
 * name, message and stack, and the receiver copies every field of that record, so only the sender needs to change.
 */
export function transferErrorPaths(): void {
  const standard = transferHandlers.get('throw')!;
  transferHandlers.set('throw', {
    ...standard,
    serialize(thrown: { value: unknown }) {
      const [message, transfer] = standard.serialize(thrown);
      const path = pathOf(thrown.value);
      if (path !== undefined) Object.assign((message as { value: object }).value, { path });
      return [message, transfer];
    },
  });
}
