// The default worker runs only the built-in nodes, so it can do without what only a game's own code could ask for.
import type { Plugin } from 'rolldown';
import { parse, rewrite } from './rewrite.ts';

const MATH = /three[\\/]src[\\/]math[\\/](Vector3|Quaternion)\.js$/;

/** Leaves out each pin's line of documentation. */
export const dropPinDocs: Plugin = {
  name: 'drop-pin-docs',
  transform: {
    filter: { id: /src[\\/]worker[\\/].*\.ts$/, code: 'pin.' },
    handler: (code, id) =>
      rewrite(code, parse(code, id), (node, { type, callee, arguments: given }) => {
        if (type !== 'CallExpression' || callee.object?.name !== 'pin') return undefined;
        return node === given[callee.property.name.startsWith('target') ? 0 : 1] ? 'undefined' : undefined;
      }),
  },
};

/** Leaves out the methods of three.js's vector and quaternion that `bundle`, an earlier build, never names. */
export function dropUnusedMath(bundle: string): Plugin {
  const named = new Set(bundle.match(/(?<=\.)\w+/g));
  return {
    name: 'drop-unused-math',
    transform: {
      filter: { id: MATH },
      handler: (code, id) =>
        rewrite(code, parse(code, id), ({ type, kind, computed, key }) =>
          type === 'MethodDefinition' && kind === 'method' && !computed && !named.has(key.name) ? '' : undefined,
        ),
    },
  };
}
