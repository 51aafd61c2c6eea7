// Configures the dev server for the examples, and Vitest's projects. scripts/suites.ts says which files each one runs.
import { fileURLToPath } from 'node:url';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { bundlePlugin } from './scripts/bundle-plugin.js';
import { launchOptions } from './scripts/chromium.js';
import { findFirefox, firefox } from './scripts/firefox.js';
import { type ProjectName, PROJECTS, type Suite } from './scripts/suites.js';
import dollygrip from './src/vite/index.js';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** With these a page is cross-origin isolated, and has `SharedArrayBuffer`. */
export const isolationHeaders = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

const REACT = ['react', 'react/jsx-dev-runtime', 'react-dom/client', '@react-three/fiber'];
/** The parts of three.js that the tests in a browser draw with. */
const THREE_EXTRAS = [
  'three/webgpu',
  'three/tsl',
  'three/addons/tsl/WebGLNodesHandler.js',
  ...['Line2', 'LineGeometry', 'LineMaterial'].map((name) => `three/addons/lines/${name}.js`),
];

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
    include: [
      'comlink',
      'damerau-levenshtein',
      'jsonc-parser',
      'three',
      'three/addons/controls/TransformControls.js',
      'three/src/math/*.js',
      'three-mesh-bvh/src/core/build/*.js',
    ],
  },
};

function inNode(timeout: number): TestProjectInlineConfiguration {
  return { ...common, test: { testTimeout: timeout, hookTimeout: timeout } };
}

/** Files run side by side, and those in one process share its modules: loading the engine takes longer than most of them. */
function inSharedNode(timeout: number): TestProjectInlineConfiguration {
  const { test } = inNode(timeout);
  const setupFiles = ['test/support/restore-globals.ts'];
  // Vitest would leave one core to itself, and so run one file at a time on two.
  return { ...common, test: { ...test, fileParallelism: true, maxWorkers: '100%', isolate: false, setupFiles } };
}

function inBrowser(isolated: boolean, firefoxPath?: string): TestProjectInlineConfiguration {
  return {
    ...common,
    optimizeDeps: { include: [...common.optimizeDeps.include, 'fast-check', 'iwer', ...REACT, ...THREE_EXTRAS] },
    plugins: [bundlePlugin({ 'dollygrip/worker': source('src/worker/index.ts') })],
    server: { headers: isolated ? isolationHeaders : {} },
    test: {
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

type Projects = Partial<Record<ProjectName, TestProjectInlineConfiguration>>;

function inFirefox(): Projects {
  const path = findFirefox();
  if (path) return { 'firefox-isolated': inBrowser(true, path), 'firefox-plain': inBrowser(false, path) };
  if (process.env.VITEST) {
    const notice = 'No Firefox was found, so the projects "firefox-isolated" and "firefox-plain" were left out.';
    // At the end, where it is read with the totals.
    process.once('exit', () => console.warn(`${notice} Install it, or set FIREFOX_PATH.`));
  }
  return {};
}

/** A page and its worker fill two cores, so projects take turns, and those with a browser run one file at a time. */
function projectsOf(suite: Suite): TestProjectInlineConfiguration[] {
  const projects: Projects = {
    node: inSharedNode(30_000),
    isolated: inBrowser(true),
    plain: inBrowser(false),
    ...(suite === 'quick' ? {} : inFirefox()),
    e2e: inNode(180_000),
    package: inNode(300_000),
  };
  return Object.entries(projects).flatMap(([name, project], index) => {
    const files = PROJECTS[name as ProjectName][suite];
    const sequence = { groupOrder: index + 1 };
    return files ? { ...project, test: { name, fileParallelism: false, sequence, ...files, ...project.test } } : [];
  });
}

/** What a dev server needs to run the source. */
export const devConfig = { ...common, server: { headers: isolationHeaders } };

export default defineConfig(({ mode }) => ({
  ...devConfig,
  plugins: [dollygrip()],
  test: { projects: projectsOf(mode === 'quick' || mode === 'slow' ? mode : 'all') },
}));
