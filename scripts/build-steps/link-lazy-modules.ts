// Links the modules that the service loads with `import()`, so that a game can await them at its top level.
//
// A game's bundler puts a module that both the page and a lazy chunk import into the page's chunk. If that chunk is paused
// at a top-level `await` of the lazy one, each waits for the other, and the page stays blank with no error. Rollup avoids
// this only from 4.65. So no lazy module of the package imports anything that the page has loaded:
//
//   dist/lazy/**             The lazy modules. They import each other, and `from-page.js` in place of the page's modules.
//   dist/lazy/from-page.js   One variable for each thing that they need from the page.
//   dist/load-lazily.js      On the page. Fills those variables, then runs the `import()`.
//
// The page and the lazy modules still have the same classes and the same state, and nothing is downloaded twice.
import { posix } from 'node:path';
import { type OutputBundle, type OutputChunk, type Plugin, RolldownMagicString } from 'rolldown';
import { type ESTree, parseSync, Visitor } from 'rolldown/utils';

const LAZY = 'lazy';
const FROM_PAGE = `${LAZY}/from-page.js`;
const LOADER = 'load-lazily.js';

/** An export that a lazy module needs. `module` is a path from dist/, or the name of a peer. */
interface Need {
  module: string;
  name: string;
}

/** @param entry The file that a game's page imports. */
export function linkLazyModules(entry: string): Plugin {
  return {
    name: 'link-lazy-modules',
    generateBundle(_, bundle) {
      const page = importedBy(bundle, [entry]);
      const targets = [...page.values()].flatMap(({ dynamicImports }) => dynamicImports);
      const lazy = new Map([...importedBy(bundle, targets)].filter(([file]) => !page.has(file)));
      const needs: Need[] = [];
      const files = new Map([...lazy].map(([file, chunk]) => [`${LAZY}/${file}`, detach(chunk, lazy, needs)]));
      for (const chunk of page.values()) chunk.code = loadThroughLoader(chunk, lazy);
      files.set(FROM_PAGE, fromPageSource(needs)).set(LOADER, loaderSource(needs));

      // A module that another entry imports outright, as `dollygrip/replay` does, also stays where it was.
      const others = Object.keys(bundle).filter((file) => !lazy.has(file) && !page.has(file));
      const lazyInOthers = others.flatMap((file) => (bundle[file] as OutputChunk).dynamicImports);
      const kept = importedBy(bundle, [...others, ...lazyInOthers]);
      for (const file of lazy.keys()) if (!kept.has(file)) delete bundle[file];
      for (const [fileName, source] of files) this.emitFile({ type: 'asset', fileName, source });
    },
  };
}

/** These files and all that they import statically, by name. What is not in the bundle is left out. */
function importedBy(bundle: OutputBundle, files: string[]): Map<string, OutputChunk> {
  const found = new Map<string, OutputChunk>();
  const visit = (file: string): void => {
    const chunk = bundle[file];
    if (chunk?.type !== 'chunk' || found.has(file)) return;
    found.set(file, chunk);
    chunk.imports.forEach(visit);
  };
  files.forEach(visit);
  return found;
}

function resolve(importer: string, specifier: string): string {
  return specifier.startsWith('.') ? posix.join(posix.dirname(importer), specifier) : specifier;
}

function specifierOf(importer: string, file: string): string {
  const path = posix.relative(posix.dirname(importer), file);
  return JSON.stringify(path.startsWith('.') ? path : `./${path}`);
}

/** The code of a lazy module, importing from `from-page.js` all that is not lazy. Adds those imports to `needs`. */
function detach({ fileName, code }: OutputChunk, lazy: Map<string, OutputChunk>, needs: Need[]): string {
  const text = new RolldownMagicString(code);
  new Visitor({
    ImportDeclaration({ start, end, source, specifiers }) {
      const file = resolve(fileName, source.value);
      if (lazy.has(file)) return;
      const module = source.value.startsWith('.') ? `./${file}` : file;
      const names = specifiers.map((specifier) => {
        const name = importedName(specifier);
        let index = needs.findIndex((need) => need.module === module && need.name === name);
        if (index < 0) index = needs.push({ module, name }) - 1;
        return `${variableOf(needs[index], index)} as ${specifier.local.name}`;
      });
      text.overwrite(
        start,
        end,
        `import { ${names.join(', ')} } from ${specifierOf(`${LAZY}/${fileName}`, FROM_PAGE)};`,
      );
    },
    ImportExpression() {
      // Vite wraps each one in a helper, which it imports from the page's chunk.
      throw new Error(`${fileName} is loaded lazily, so it cannot use import() itself. Load both from the page.`);
    },
  }).visit(parseSync(fileName, code).program);
  return text.toString();
}

function importedName(specifier: ESTree.ImportDeclarationSpecifier): string {
  if (specifier.type === 'ImportDefaultSpecifier') return 'default';
  if (specifier.type === 'ImportNamespaceSpecifier') return '*';
  return specifier.imported.type === 'Identifier' ? specifier.imported.name : specifier.imported.value;
}

/** The code of one of the page's modules, with each `import()` of a lazy module going through the loader. */
function loadThroughLoader({ fileName, code }: OutputChunk, lazy: Map<string, OutputChunk>): string {
  const text = new RolldownMagicString(code);
  new Visitor({
    ImportExpression({ start, end, source }) {
      const file = source.type === 'Literal' ? resolve(fileName, String(source.value)) : '';
      if (!lazy.has(file)) return;
      const load = `import(${specifierOf(fileName, `${LAZY}/${file}`)})`;
      text.overwrite(start, end, lazy.get(file)!.imports.length > 0 ? `loadLazily(() => ${load})` : load);
    },
  }).visit(parseSync(fileName, code).program);
  const linked = text.toString();
  if (!linked.includes('loadLazily(')) return linked;
  // Last, so that the module's own imports are evaluated in the order that they were.
  return `${linked}\nimport { loadLazily } from ${specifierOf(fileName, LOADER)};\n`;
}

function variableOf({ name }: Need, index: number): string {
  return `${name === '*' ? 'all' : name}$${index}`;
}

function fromPageSource(needs: Need[]): string {
  const variables = needs.map(variableOf).join(', ');
  return `export let ${variables};\nexport function fill(values) {\n\t[${variables}] = values;\n}\n`;
}

function loaderSource(needs: Need[]): string {
  const imports = needs.map((need, index) => {
    const variable = variableOf(need, index);
    return `import ${need.name === '*' ? `* as ${variable}` : `{ ${need.name} as ${variable} }`} from "${need.module}";`;
  });
  return `${imports.join('\n')}
export async function loadLazily(load) {
\t(await import("./${FROM_PAGE}")).fill([${needs.map(variableOf).join(', ')}]);
\treturn load();
}\n`;
}
