// Words the engine's refusals for somebody who is looking at the field, and not at a definition.

import { messageOf, pathOf } from '../../../../shared/errors.js';

/** The start of a message that has lost its `path`, such as `cameras.chase.nodes[1].offset: `. */
const LEADING_PATH = /^(?:cameras|patches|blends|lens|sequences|selections)[.[].*?: /s;

/** Returns an error's message as a sentence, without the path in the definitions that it starts with. */
export function plainMessage(error: unknown): string {
  const [message, path] = [messageOf(error), pathOf(error)];
  const named = path !== undefined && message.startsWith(`${path}: `);
  const text = named ? message.slice(path.length + 2) : message.replace(LEADING_PATH, '');
  // An input's name, which its value follows in brackets, keeps its case.
  return text.replace(/^[a-z]+ (?!\()/, (word) => word[0].toUpperCase() + word.slice(1)).replace(/(?<![.?!])$/, '.');
}
