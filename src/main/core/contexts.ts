import { checkKeys, checkList, checkName, fail, mismatch } from '../../../shared/errors.js';
import { checkLimit } from '../../../shared/limits.js';

/** Checks the options `contexts` and `clocks`. Returns the contexts, and those of them that run on real time. */
export function checkContexts(
  given: unknown = ['gameplay'],
  clocks: unknown = {},
): { contexts: string[]; realTime: string[] } {
  const contexts = checkList(given, 'contexts').map((name, i) => checkName(name, `contexts[${i}]`));
  checkLimit('contexts', contexts.length, 'contexts');
  if (contexts.length === 0) fail('contexts', 'at least one is needed, as the base');
  contexts.forEach((name, i) => {
    if (contexts.indexOf(name) < i) fail(`contexts[${i}]`, `"${name}" is listed twice`);
  });
  const realTime = Object.entries(checkKeys(clocks, contexts, 'clocks', 'no such context')).flatMap(([name, clock]) => {
    if (clock !== 'real' && clock !== 'game' && clock !== undefined)
      mismatch(`clocks.${name}`, '"game" or "real"', clock);
    return clock === 'real' ? [name] : [];
  });
  return { contexts, realTime };
}
