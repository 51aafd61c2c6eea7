// Turns the manual's blocks into modules that tsc can check and the tests can import.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parseAst } from 'vite';
import { ROOT } from './pages.js';

function namesIn(node): string[] {
  if (!node) return [];
  if (node.type === 'Identifier') return [node.name];
  const { declarations, specifiers, properties, elements, declaration, id, local, value, left, argument } = node;
  const parts = declarations ?? properties ?? elements ?? [declaration ?? id ?? local ?? value ?? left ?? argument];
  return (node.type === 'ImportDeclaration' ? specifiers : parts).flatMap(namesIn);
}

/** The program with its prelude before it, and after it an export of its constants. */
function moduleOf({ page, line, code, language, complete }, path, supplied) {
  let body;
  try {
    body = parseAst(code, { lang: language }).body;
  } catch (cause) {
    throw new Error(`${page}:${line}: the block does not parse`, { cause });
  }
  const declared = body.filter(({ type }) => type.endsWith('Declaration')).flatMap(namesIn);
  const constants = body.filter(({ kind }) => kind === 'const').flatMap(namesIn);
  const words = new Set(code.match(/\w+/g));
  const free = supplied.filter((name) => words.has(name) && !declared.includes(name));
  const prelude = relative(dirname(path), join(ROOT, 'test/node/docs/prelude.js')).replaceAll('\\', '/');
  const head = complete ? '' : `import { prelude } from '${prelude}'; const { ${free.join(', ')} } = await prelude();`;
  // The padding keeps the page's line numbers.
  return `${head}${'\n'.repeat(line - 1)}${code}export const constants = { ${constants.join(', ')} };\n`;
}

/** Each page has a folder. Of two blocks that share a file name, the first has it. */
export function writePrograms(folder, programs, supplied) {
  const taken = new Set();
  for (const program of programs) {
    const named = program.file && join(folder, program.page, program.file);
    const path = named && !taken.has(named) ? named : join(folder, program.page, `${program.line}.${program.language}`);
    taken.add((program.path = path));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, program.isScript ? moduleOf(program, path, supplied) : program.code);
  }
  const compilerOptions = { allowJs: true, checkJs: true, noUnusedLocals: false, noUnusedParameters: false };
  const files = programs.filter(({ isScript }) => isScript).map(({ path }) => path);
  const config = { extends: join(ROOT, 'tsconfig.json'), compilerOptions, include: [], files };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
}
