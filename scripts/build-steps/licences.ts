// Collects the licences of the packages that the build bundles, with Vite's `build.license` option.
import { readFile } from 'node:fs/promises';
import { build, type Rolldown } from 'vite';

const REPORT = 'licences.json';

/** The licence of every package that one of the bundled `modules` came from, as one text. */
export async function licencesOf(modules: string[]): Promise<string> {
  const entry = [...new Set(modules)].filter((id) => id.includes('node_modules'));
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: false, lib: { entry, formats: ['es'] }, license: { fileName: REPORT } },
  })) as Rolldown.RolldownOutput[];
  const report = output.find(({ fileName }) => fileName === REPORT) as Rolldown.OutputAsset;
  const packages: { name: string; text?: string }[] = JSON.parse(String(report.source));
  const sections = packages.map(async ({ name, text }) => {
    // A package that ships no licence file needs a copy here, or the build fails.
    text ??= await readFile(new URL(`licences/${name}.txt`, import.meta.url), 'utf8');
    return `This package contains code from ${name}, under this licence:\n\n${text.trim()}\n`;
  });
  return (await Promise.all(sections)).join(`\n${'-'.repeat(80)}\n\n`);
}
