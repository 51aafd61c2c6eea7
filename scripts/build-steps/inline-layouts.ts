import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'rolldown';
import { parse, rewrite, type Syntax } from './rewrite.ts';

const CONSTANT = /^[A-Z][A-Z\d_]+$/;
/** Parents under which a name is declared, exported or part of a type, and so is not a value to be read. */
const NAMING = /^(Import|Export|TS(TypeQuery|QualifiedName|TypeReference))/;

const isShared = (file: string): boolean => /^shared[\\/]/.test(relative(process.cwd(), file));
const load = (file: string): Promise<Record<string, unknown>> => import(pathToFileURL(file).href);

/**
 * Writes the numbers from shared/ where they are used: `words[at + POINTER.zoom]` becomes `words[at + 2]`. A bundle would
 * otherwise carry every field's name, and a frame would load each from a cold part of the heap.
 */
export const inlineLayouts: Plugin = {
  name: 'inline-layouts',
  transform: {
    filter: { id: { include: /\.ts$/, exclude: /node_modules/ } },
    async handler(code, id) {
      const program = parse(code, id);
      const known = await constantsOf(program, id);
      const valueOf = (node: Syntax): unknown => {
        if (node.type === 'Identifier') return known.get(node.name);
        if (node.type !== 'MemberExpression' || node.computed) return undefined;
        const owner = valueOf(node.object);
        const isTable =
          typeof owner === 'object' && owner !== null && !Array.isArray(owner) && !ArrayBuffer.isView(owner);
        // An object that is written to as the program runs has a lower-case name.
        const isNamespace = isTable && Symbol.toStringTag in owner;
        if (!isTable || (isNamespace && !CONSTANT.test(node.property.name))) return undefined;
        return (owner as Record<string, unknown>)[node.property.name];
      };
      return rewrite(code, program, (node, parent) => {
        const isName = (parent.property === node || parent.key === node) && !parent.computed;
        if (isName || parent.id === node || parent.shorthand || NAMING.test(parent.type)) return undefined;
        const value = valueOf(node);
        return typeof value === 'number' && Number.isSafeInteger(value) ? `(${value})` : undefined;
      });
    },
  },
};

/** What the module's upper-case names from shared/ stand for, its own exports included. */
async function constantsOf(program: Syntax, id: string): Promise<Map<string, unknown>> {
  const known = new Map(Object.entries(isShared(id) ? await load(id) : {}).filter(([name]) => CONSTANT.test(name)));
  for (const { type, source, specifiers, importKind } of program.body as Syntax[]) {
    if (type !== 'ImportDeclaration' || importKind === 'type' || !source.value.startsWith('.')) continue;
    const file = join(dirname(id), source.value.replace(/\.js$/, '.ts'));
    if (!isShared(file)) continue;
    const exported = await load(file);
    for (const { local, imported } of specifiers as Syntax[]) {
      if (!imported) known.set(local.name, exported);
      else if (CONSTANT.test(imported.name)) known.set(local.name, exported[imported.name]);
    }
  }
  return known;
}
