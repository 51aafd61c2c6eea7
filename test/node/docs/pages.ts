// Reads the manual: its pages, and the blocks of code in them. A comment before a block says how it is tested:
//
//   (none)                              Type-checked and run. Names that it does not declare come from prelude.ts.
//   <!-- complete -->                   The same, with no prelude.
//   <!-- continues -->                  Joined to the block before it.
//   <!-- continues PAGE up to: LINE --> Joined to the start of that page's first block that is not a file.
//   <!-- compile only: REASON -->       Type-checked, and not run.
//   <!-- excerpt: FILE -->              Its lines are in that file, in order. A line `// ...` skips some.
//   <!-- file: NAME -->                 Other blocks of the page can import './NAME'. A first line `// NAME` does the same.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));

export const read = (path) => readFileSync(join(ROOT, path), 'utf8').replaceAll('\r\n', '\n');

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`),
];

const FENCE = /((?:^<!-- .* -->\n+)*)^ *```(\w*).*\n((?:.*\n)*?) *```$/gm;
const MARK = /^(complete|continues|continues \S+ up to: .+|(compile only|excerpt|file): .+|prettier-ignore)$/;
const SCRIPTS = ['js', 'jsx', 'ts', 'tsx'];

export const proseOf = (page) => read(page).replaceAll(FENCE, '');

export function blocksOf(page) {
  const text = read(page);
  return [...text.matchAll(FENCE)].map(({ 1: comments, 2: language, 3: code, index }) => {
    const line = text.slice(0, index + comments.length).split('\n').length + 1;
    const marks = [...comments.matchAll(/<!-- (.*) -->/g)].map((match) => match[1]);
    const unknown = marks.find((each) => !MARK.test(each));
    if (unknown) throw new Error(`${page}:${line}: unknown mark "${unknown}"`);
    if (/^(java|type)script$/.test(language)) throw new Error(`${page}:${line}: write js or ts, so that it is tested`);
    const mark = (name) => marks.find((each) => each.startsWith(name))?.slice(name.length);
    return {
      page,
      line,
      language,
      code,
      isScript: SCRIPTS.includes(language),
      complete: mark('complete') !== undefined,
      runs: mark('compile only') === undefined,
      continues: mark('continues'),
      excerpt: mark('excerpt: '),
      file: mark('file: ') ?? /^\/\/ ([\w./-]+\.(?:[jt]sx?|json))\n/.exec(code)?.[1],
    };
  });
}

/** The page's programs and named files, with the blocks that continue one joined to it. */
export function programsOf(page) {
  const programs: ReturnType<typeof blocksOf> = [];
  for (const block of blocksOf(page).filter(({ isScript, file, excerpt }) => (isScript || file) && !excerpt)) {
    const [, other, end] = /^ (\S+) up to: (.+)$/.exec(block.continues ?? '') ?? [];
    if (other) {
      const first = programsOf(other).find(({ file }) => !file)!;
      if (!first.code.includes(end)) throw new Error(`${page}:${block.line}: ${other} has no "${end}"`);
      programs.push({ ...block, complete: first.complete, code: first.code.split(end)[0] + block.code });
    } else if (block.continues === undefined) programs.push(block);
    else {
      const before = programs.findLast(({ isScript }) => isScript)!;
      before.code += block.code;
      before.runs &&= block.runs;
    }
  }
  return programs;
}
