// Builds the front page and every example into `site/`, for any static host and any path on it: `npm run site`.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import dollygrip from '../src/vite/index.js';
import { devConfig, isolationHeaders } from '../vite.config.js';

const root = fileURLToPath(new URL('..', import.meta.url));
const outDir = join(root, 'site');
const examples = readdirSync(join(root, 'examples')).map((name) => join(root, 'examples', name, 'index.html'));

await build({
  root,
  configFile: false,
  logLevel: 'warn',
  base: './',
  resolve: devConfig.resolve,
  plugins: [dollygrip()],
  worker: { format: 'es' },
  build: {
    outDir,
    license: { fileName: 'licences.txt' },
    // In kB. three.js alone is over the default.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: [join(root, 'index.html'), ...examples.filter((page) => existsSync(page))] },
  },
});

// Netlify and Cloudflare Pages send the headers in this file. On a host that ignores it, the cameras run inline.
const headers = Object.entries(isolationHeaders).map(([name, value]) => `  ${name}: ${value}\n`);
writeFileSync(join(outDir, '_headers'), `/*\n${headers.join('')}`);
// GitHub Pages would otherwise leave out any file whose name starts with an underscore.
writeFileSync(join(outDir, '.nojekyll'), '');
console.log('The site is in site/. Upload all of it to any static host.');
