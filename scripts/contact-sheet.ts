// Draws gallery scenes into one picture: `npx tsx scripts/contact-sheet.ts sheet.png [scene ...] [--at 1,2.5]`.
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { launchChromium } from './chromium.js';
import { serveExamples } from './serve-examples.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { at: { type: 'string' } } });
const [file, ...names] = positionals;
const at = values.at?.split(',').map(Number);
if (!file?.endsWith('.png')) throw new Error('Name the .png file to write, and then any scenes.');
if (at && !at.every((time, i) => Number.isFinite(time) && time >= (at[i - 1] ?? 0))) {
  throw new Error('--at takes rising seconds, such as 1,2.5.');
}

const browser = await launchChromium();
const { server, origin } = await serveExamples();
try {
  const page = await browser.newPage();
  await page.route(`${origin}/blank`, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto(`${origin}/blank`);
  const call = `contactSheet(${JSON.stringify(names)}, ${JSON.stringify(at)})`;
  const url = await page.evaluate<string>(`import('/examples/gallery/contact-sheet.ts').then((m) => m.${call})`);
  writeFileSync(file, Buffer.from(url.split(',')[1], 'base64'));
} finally {
  await Promise.all([browser.close(), server.close()]);
}
