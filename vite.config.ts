import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { bundlePlugin } from './scripts/bundle-plugin.js';
import { launchOptions } from './scripts/chromium.js';
import { findFirefox, firefox } from './scripts/firefox.js';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** With these a page is cross-origin isolated, and has `SharedArrayBuffer`. */
export const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const REACT = ['react', 'react/jsx-dev-runtime', 'react-dom/client', '@react-three/fiber'];

const common = {
  resolve: {
    alias: [
      { find: /^dollygrip$/, replacement: source('src/main/index.ts') },
      { find: /^dollygrip\/(files|input|inspector|presets|react)$/, replacement: source('src/main/$1/index.ts') },
      { find: /^dollygrip\/replay$/, replacement: source('src/main/replay.ts') },
      { find: /^dollygrip\/vite$/, replacement: source('src/vite/index.ts') },
      { find: /^dollygrip\/worker$/, replacement: source('src/worker/index.ts') },
    ],
  },
  // Vite does not scan workers for dependencies, and reloads the page when it meets one late.
  optimizeDeps: {
    include: ['comlink', 'damerau-levenshtein', 'three', 'three/src/math/*.js', 'three-mesh-bvh/src/core/build/*.js'],
  },
};

function inNode(name: string, timeout: number): TestProjectInlineConfiguration {
  return {
    ...common,
    test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: timeout, hookTimeout: timeout },
  };
}

function inBrowser(name: string, isolated: boolean, firefoxPath?: string): TestProjectInlineConfiguration {
  return {
    ...common,
    optimizeDeps: { include: [...common.optimizeDeps.include, 'fast-check', ...REACT] },
    plugins: [bundlePlugin({ 'dollygrip/worker': source('src/worker/index.ts') })],
    server: { headers: isolated ? isolationHeaders : {} },
    test: {
      name,
      include: ['test/browser/**/*.test.{ts,tsx}'],
      exclude: isolated ? ['test/browser/plain/**'] : ['test/browser/isolated/**'],
      testTimeout: 60_000,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: firefoxPath ? firefox(firefoxPath) : playwright({ launchOptions: launchOptions() }),
        instances: [{ browser: firefoxPath ? 'firefox' : 'chromium' }],
      },
    },
  };
}

function inFirefox(): TestProjectInlineConfiguration[] {
  const path = findFirefox();
  if (path) return [inBrowser('firefox-isolated', true, path), inBrowser('firefox-plain', false, path)];
  if (process.env.VITEST) {
    const notice = 'No Firefox was found, so the projects "firefox-isolated" and "firefox-plain" were left out.';
    // At the end, where it is read with the totals.
    process.once('exit', () => console.warn(`${notice} Install it, or set FIREFOX_PATH.`));
  }
  return [];
}

/** A page and its worker fill two cores, so projects take turns, and those with a browser run one file at a time. */
function inTurn(project: TestProjectInlineConfiguration, index: number): TestProjectInlineConfiguration {
  const fileParallelism = project.test?.name === 'node';
  return { ...project, test: { ...project.test, fileParallelism, sequence: { groupOrder: index + 1 } } };
}

export default defineConfig({
  ...common,
  server: { headers: isolationHeaders },
  test: {
    projects: [
      inNode('node', 30_000),
      inBrowser('isolated', true),
      inBrowser('plain', false),
      ...inFirefox(),
      inNode('e2e', 180_000),
      inNode('package', 300_000),
    ].map(inTurn),
  },
});
