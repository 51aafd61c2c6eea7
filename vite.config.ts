import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { launchOptions } from './scripts/chromium.js';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** With these a page is cross-origin isolated, and has `SharedArrayBuffer`. */
export const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const common = {
  resolve: {
    alias: [
      { find: /^dollygrip$/, replacement: source('src/main/index.ts') },
      { find: /^dollygrip\/worker$/, replacement: source('src/worker/index.ts') },
    ],
  },
  // Vite does not scan workers for dependencies, and reloads the page when it meets one late.
  optimizeDeps: { include: ['comlink', 'three', 'three/src/math/*.js', 'three-mesh-bvh/src/core/build/*.js'] },
};

function inNode(name: string, timeout: number): TestProjectInlineConfiguration {
  return {
    ...common,
    test: { name, include: [`test/${name}/**/*.test.ts`], testTimeout: timeout, hookTimeout: timeout },
  };
}

function inChromium(name: string, isolated: boolean): TestProjectInlineConfiguration {
  return {
    ...common,
    optimizeDeps: { include: [...common.optimizeDeps.include, 'fast-check'] },
    server: { headers: isolated ? isolationHeaders : {} },
    test: {
      name,
      include: ['test/browser/**/*.test.ts'],
      exclude: isolated ? ['test/browser/plain/**'] : ['test/browser/isolated/**'],
      testTimeout: 60_000,
      browser: {
        enabled: true,
        headless: true,
        screenshotFailures: false,
        provider: playwright({ launchOptions: launchOptions() }),
        instances: [{ browser: 'chromium' }],
      },
    },
  };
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
      inChromium('isolated', true),
      inChromium('plain', false),
      inNode('e2e', 180_000),
      inNode('package', 300_000),
    ].map(inTurn),
  },
});
