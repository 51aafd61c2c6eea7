// Writes the line of code that starts a named sequence or selection.

import { own } from '../../../../shared/errors.js';
import { isTarget } from '../common/pin-types.js';
import { entriesOf, type Manager, type ParamsOf } from '../document/directing-edits.js';

const IDENTIFIER = /^[a-z_$][\w$]*$/i;

/** It passes each target, and each required parameter that has no value written, as a variable of the same name. */
export function codeOf(name: string, value: Manager, paramsOf: ParamsOf): string {
  const needed = entriesOf(value).flatMap(({ camera, params }) =>
    paramsOf(camera).filter(({ name: param, type, required }) => {
      const isWritten = own({ ...value.params, ...params }, param) !== undefined;
      return isTarget({ type }) || (required && !isWritten);
    }),
  );
  const members = [...new Set(needed.map((shape) => shape.name))].map((param) =>
    IDENTIFIER.test(param) ? param : `${quote(param)}: value`,
  );
  const isSelection = 'rules' in value;
  const options = [
    members.length > 0 && `params: { ${members.join(', ')} }`,
    // A selection that was started with no subject could not be given a volume later.
    isSelection && 'subject',
  ].filter(Boolean);
  const rest = options.length > 0 ? `, { ${options.join(', ')} }` : '';
  return `cameras.${isSelection ? 'select' : 'playSequence'}(${quote(name)}${rest});`;
}

function quote(text: string): string {
  return /^[\w -]*$/.test(text) ? `'${text}'` : JSON.stringify(text);
}
