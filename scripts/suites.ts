// Says which test files run in `npm test` and which in `npm run test:slow`. Each runs in exactly one of them.

/** `quick` is `npm test` and `slow` is `npm run test:slow`. A bare `vitest` has `all`, so that it finds any file by name. */
export type Suite = 'quick' | 'slow' | 'all';

export type ProjectName = 'node' | 'isolated' | 'plain' | 'firefox-isolated' | 'firefox-plain' | 'e2e' | 'package';

/** Globs of test files, as Vitest takes them. */
export interface Files {
  include: string[];
  exclude: string[];
}

/** Soaks in Node: long seeded runs over code that quick tests also cover. */
export const SLOW_IN_NODE = [
  'test/node/collision/walk.test.ts',
  'test/node/directing/bad-files.test.ts',
  'test/node/saving/bad-files.test.ts',
];

/** Browser tests that start hundreds of workers, or wait out timeouts. `faults/restart.test.ts` stays quick. */
export const SLOW_IN_BROWSER = [
  'test/browser/faults/moments.test.ts',
  'test/browser/faults/random-input.test.ts',
  'test/browser/faults/twin.test.ts',
  'test/browser/faults/watchdog.test.ts',
];

const NODE = ['test/node/**/*.test.ts'];
const BROWSER = ['test/browser/**/*.test.{ts,tsx}'];
const ONLY_ISOLATED = ['test/browser/isolated/**/*.test.ts'];
const ONLY_PLAIN = ['test/browser/plain/**/*.test.ts'];
/** Headless Firefox has no WebGL 2, which three.js's renderer needs. */
const ONLY_CHROMIUM = ['test/browser/fader.test.ts', 'test/browser/xr.test.ts', 'test/browser/react/drawing.test.tsx'];

const only = (include: string[], exclude: string[] = []): Files => ({ include, exclude });

/** A project that the quick suite does not run at all. */
const slowOnly = (files: Files): Partial<Record<Suite, Files>> => ({ slow: files, all: files });

/** The files of each Vitest project, in each suite that has any. */
export const PROJECTS: Record<ProjectName, Partial<Record<Suite, Files>>> = {
  node: { quick: only(NODE, SLOW_IN_NODE), slow: only(SLOW_IN_NODE), all: only(NODE) },
  isolated: {
    quick: only(BROWSER, [...ONLY_PLAIN, ...SLOW_IN_BROWSER]),
    slow: only(SLOW_IN_BROWSER),
    all: only(BROWSER, ONLY_PLAIN),
  },
  // Apart from its own folder, a page with no isolation repeats what an isolated one has run.
  plain: {
    quick: only(ONLY_PLAIN),
    slow: only(BROWSER, [...ONLY_ISOLATED, ...ONLY_PLAIN]),
    all: only(BROWSER, ONLY_ISOLATED),
  },
  'firefox-isolated': slowOnly(only(BROWSER, [...ONLY_PLAIN, ...ONLY_CHROMIUM])),
  'firefox-plain': slowOnly(only(BROWSER, [...ONLY_ISOLATED, ...ONLY_CHROMIUM])),
  e2e: slowOnly(only(['test/e2e/**/*.test.ts'])),
  package: slowOnly(only(['test/package/**/*.test.ts'])),
};
