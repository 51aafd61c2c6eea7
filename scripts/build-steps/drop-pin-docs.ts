// Leaves each pin's line of documentation out of the default worker. Those lines are 8 kB of it, gzipped, and no bundler
// option drops an argument that is stored.
import { type Plugin, RolldownMagicString } from 'rolldown';
import { parseSync, Visitor } from 'rolldown/utils';

export const dropPinDocs: Plugin = {
  name: 'drop-pin-docs',
  transform: {
    filter: { id: /src[\\/]worker[\\/].*\.ts$/, code: 'pin.' },
    handler(code, id) {
      const text = new RolldownMagicString(code);
      new Visitor({
        CallExpression({ callee, arguments: given }) {
          if (callee.type !== 'MemberExpression' || callee.object.type !== 'Identifier') return;
          if (callee.object.name !== 'pin' || callee.property.type !== 'Identifier') return;
          // Targets and records have no default, so their documentation comes first.
          const doc = given[/^(target|records)/.test(callee.property.name) ? 0 : 1];
          if (doc) text.overwrite(doc.start, doc.end, 'undefined');
        },
      }).visit(parseSync(id, code).program);
      return text.toString();
    },
  },
};
