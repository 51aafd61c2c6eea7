import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { launchChromium } from '../scripts/chromium.ts';
import { exposeHeapSampler } from './heap-sampler.ts';
import { formatTable } from './report.ts';
import { serveBench } from './serve.ts';
import { exposeTaskTrace } from './task-trace.ts';

const scenarios = (await readdir(new URL('scenarios', import.meta.url))).map((file) => basename(file, '.ts'));
const OPTIONS = ['--functions', '--source'];
const USAGE = `Usage: npm run bench -- [scenario ...] [option ...]
  Scenarios    ${scenarios.join(', ')} (default: all)
  --functions  List the functions that allocate.
  --source     Measure the source in place of the package, whose worker has minified names.`;

const args = process.argv.slice(2);
const unknown = args.find((arg) => !scenarios.includes(arg) && !OPTIONS.includes(arg));
if (unknown !== undefined) {
  console.error(`"${unknown}" is not a scenario or an option.\n${USAGE}`);
  process.exit(1);
}
const named = args.filter((arg) => scenarios.includes(arg));
const fromSource = args.includes('--source');

async function runScenarios(url: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
    console.log(`Chromium ${browser.version()}, ${machine}, dollygrip's ${fromSource ? 'source' : 'production build'}`);
    for (const name of named.length > 0 ? named : scenarios) {
      // A page each, so that no scenario runs code that was optimised for another.
      const page = await browser.newPage();
      page.on('pageerror', (error) => console.error(error));
      await exposeHeapSampler(page);
      await exposeTaskTrace(browser, page);
      await page.goto(url);
      const table = await page.evaluate((scenario) => window.runScenario(scenario), name);
      console.log(`\n${name}: ${formatTable(table, args.includes('--functions'))}`);
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

const outDir = await mkdtemp(join(tmpdir(), 'dollygrip-bench-'));
try {
  const server = await serveBench(outDir, fromSource);
  await runScenarios(server.resolvedUrls!.local[0]).finally(() => server.close());
} finally {
  await rm(outDir, { recursive: true, force: true });
}
