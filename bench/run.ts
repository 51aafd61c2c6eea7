// `npm run bench`: runs the scenarios in Chromium and prints their tables, or hands over to `feel` or `growth`, in Node.
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { launchChromium } from '../scripts/chromium.ts';
import { chartOf } from './chart.ts';
import { download } from './download.ts';
import { exposeHeapSampler } from './heap-sampler.ts';
import { exposeProfiler } from './profiler.ts';
import { formatTable } from './report.ts';
import { pathOf, serveBench } from './serve.ts';
import { exposeTaskTrace } from './task-trace.ts';

const files = await readdir(new URL('scenarios', import.meta.url));
const scenarios = [...files.map((file) => basename(file, '.ts')), 'download'];
const OPTIONS = ['--chart', '--functions', '--source'];
const USAGE = `Usage: npm run bench -- [scenario ...] [option ...]
       npm run bench -- feel [option ...]   How the presets play; see feel --help.
       npm run bench -- growth [part ...]   Streaming colliders, long recordings and long paths.
  Scenarios    ${scenarios.join(', ')} (default: all but profile)
  --chart      Draw the frame scenario's table to docs/images/performance.svg.
  --functions  List the functions that allocate.
  --source     Measure the source in place of the package, whose worker has minified names.`;

const args = process.argv.slice(2);
if (args[0] === 'feel') {
  const { feel } = await import('./feel/main.ts');
  process.exit(await feel(args.slice(1)));
}
if (args[0] === 'growth') {
  const { growth } = await import('./growth/main.ts');
  process.exit(await growth(args.slice(1)));
}
const unknown = args.find((arg) => !scenarios.includes(arg) && !OPTIONS.includes(arg));
if (unknown !== undefined) {
  const problem = ['feel', 'growth'].includes(unknown)
    ? 'runs by itself, and must come first'
    : 'is not a scenario or an option';
  console.error(`"${unknown}" ${problem}.\n${USAGE}`);
  process.exit(1);
}
const named = args.filter((arg) => scenarios.includes(arg));
const fromSource = args.includes('--source');

async function runScenarios(url: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
    console.log(`Chromium ${browser.version()}, ${machine}, dollygrip's ${fromSource ? 'source' : 'production build'}`);
    for (const name of named.length > 0 ? named : scenarios.filter((each) => each !== 'profile')) {
      // A page each, so that no scenario runs code that was optimised for another.
      const page = await browser.newPage();
      page.on('pageerror', (error) => console.error(error));
      await exposeHeapSampler(page);
      if (name === 'profile') await exposeProfiler(page);
      await exposeTaskTrace(browser, page);
      await page.goto(url);
      const table =
        name === 'download'
          ? await download(browser, join(outDir, 'download'))
          : await page.evaluate((scenario) => window.runScenario(scenario), name);
      if (name === 'frame' && args.includes('--chart'))
        await writeFile(pathOf('../docs/images/performance.svg'), chartOf(table));
      console.log(`\n${name}: ${formatTable(table, args.includes('--functions'))}`);
      await page.close();
    }
  } finally {
    await browser.close();
  }
}

const outDir = await mkdtemp(join(tmpdir(), 'dollygrip-bench-'));
try {
  await import('../scripts/build.ts');
  const server = await serveBench(outDir, fromSource);
  await runScenarios(server.resolvedUrls!.local[0]).finally(() => server.close());
} finally {
  await rm(outDir, { recursive: true, force: true });
}
