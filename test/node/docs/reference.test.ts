import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseAst } from 'vite';
import { expect, test } from 'vitest';
import { proseOf, read, ROOT } from './pages.js';

const statementsOf = (file): any[] =>
  parseAst(read(file), { lang: file.endsWith('.d.ts') ? 'dts' : file.endsWith('x') ? 'tsx' : 'ts' }).body;

/** Values and types alike. */
function exportsOf(file): string[] {
  return statementsOf(file).flatMap(({ type, source, declaration, specifiers }) => {
    if (type === 'ExportAllDeclaration')
      return exportsOf(posix.join(posix.dirname(file), source.value.replace(/js$/, 'ts')));
    if (type === 'ExportDefaultDeclaration') return ['default'];
    if (type !== 'ExportNamedDeclaration') return [];
    if (!declaration) return specifiers.map(({ exported }) => exported.name);
    return (declaration.declarations ?? [declaration]).map(({ id }) => id.name);
  });
}

/** The members of every interface and object type in a piece of syntax. */
function membersOf(node): string[] {
  if (typeof node !== 'object' || !node) return [];
  const own = /^TS(Property|Method)Signature$/.test(node.type) ? [node.key.name] : [];
  return [...own, ...Object.values(node).flatMap(membersOf)];
}

const wordsInCode = (text) => new Set(text.match(/`[^`]+`/g)?.flatMap((span) => span.match(/\w+/g) ?? []));

const { paths } = JSON.parse(read('tsconfig.base.json')).compilerOptions;
const entries = Object.keys(JSON.parse(read('package.json')).exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => posix.join('dollygrip', path));

test.each(entries)('the API page names every export of %s', (entry) => {
  const section = proseOf('docs/api.md')
    .split(/^## /m)
    .find((text) => text.startsWith(`\`${entry}\``));
  const builtIn = entry === 'dollygrip/worker' ? proseOf('docs/nodes.md').match(/^### .*/gm)! : [];
  const named = wordsInCode([section, ...builtIn].join('\n'));
  expect(section).toBeDefined();
  expect(exportsOf(paths[entry][0]).filter((name) => !named.has(name))).toEqual([]);
});

const apisOf = (...features) =>
  features.map((name) => `main/features/${name}/api.ts`).filter((file) => existsSync(join(ROOT, 'src', file)));
const presets = readdirSync(join(ROOT, 'src/main/presets')).map((name) => `main/presets/${name}`);

test.each([
  {
    page: 'api',
    files: [
      ...['api', 'view-api', 'events-api'].map((name) => `main/${name}.ts`),
      ...['handles', 'pose', 'service', 'targets', 'view'].map((name) => `main/core/api/${name}.ts`),
    ],
    of: /^(?!CameraStats|CameraReference)/,
  },
  { page: 'api', files: apisOf(...readdirSync(join(ROOT, 'src/main/features'))), of: /Methods$/ },
  { page: 'faults', files: ['main/core/api/service.ts'], of: /^CameraStats/ },
  { page: 'collision', files: apisOf('collision'), of: /Options|Shape/ },
  { page: 'fading', files: [...apisOf('collision'), 'main/three/fader/occluder-fader.ts'], of: /^Occluder/ },
  { page: 'directing', files: apisOf('directing', 'selection', 'sequences'), of: /Options|Handle/ },
  { page: 'modifiers', files: apisOf('layers', 'modifiers', 'patches', 'actions'), of: /Options|Handle/ },
  { page: 'saving', files: ['main/features/saving/api.ts', 'main/replay.ts'], of: /./ },
  { page: 'shake', files: ['main/features/shake/api.ts'], of: /Options/ },
  { page: 'input', files: ['main/input/options.ts', 'main/input/camera-input.ts'], of: /^CameraInput/ },
  { page: 'presets', files: presets, of: /Options$/ },
])('the page $page names every option and member of its types', ({ page, files, of }) => {
  const members = files
    .flatMap((file) => statementsOf(`src/${file}`))
    .map((statement) => statement.declaration ?? statement)
    .filter(({ type, id }) => type.startsWith('TS') && of.test(id.name))
    .flatMap(membersOf);
  const named = wordsInCode(proseOf(`docs/${page}.md`));
  expect(members).not.toEqual([]);
  expect(members.filter((name) => !named.has(name))).toEqual([]);
});

test('the page of other names has every public member of camera-controls', () => {
  const members = ['CameraControls', 'EventDispatcher']
    .flatMap((name) => statementsOf(`node_modules/camera-controls/dist/${name}.d.ts`))
    .filter(({ declaration }) => declaration?.type === 'ClassDeclaration')
    .flatMap(({ declaration }) => declaration.body.body)
    .filter(({ accessibility, kind }) => (accessibility ?? 'public') === 'public' && kind !== 'constructor')
    .map(({ key }) => key.name);
  const rows = proseOf('docs/names.md')
    .split('## camera-controls')[1]
    .match(/^\|[^|]+/gm)!;
  const named = wordsInCode(rows.join('\n'));
  expect(members).toContain('fitToBox');
  expect(members.filter((name) => !named.has(name))).toEqual([]);
});

test('the API page explains every code of a warning or an error', () => {
  const codes = /type ProblemCode =([^;]+);/.exec(read('shared/protocol.ts'))![1].match(/[\w-]+/g)!;
  expect(codes.filter((code) => !proseOf('docs/api.md').includes(`\`${code}\``))).toEqual([]);
});
