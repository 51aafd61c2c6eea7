// Finds Firefox, and lets Vitest run the browser tests in it.
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';
import type { Browser } from 'puppeteer-core';
import type { BrowserProviderOption } from 'vitest/node';
import { findExecutable, fromSetting } from './executables.js';

/** The path of Firefox: `FIREFOX_PATH`, else an installed one. */
export function findFirefox(): string | undefined {
  const places = [
    '/Applications/Firefox.app/Contents/MacOS/firefox',
    join(process.env.PROGRAMFILES ?? '/', 'Mozilla Firefox/firefox.exe'),
  ];
  return fromSetting('FIREFOX_PATH') ?? findExecutable(['firefox-esr', 'firefox'], places);
}

/** Runs Vitest's pages in an ordinary Firefox, over WebDriver BiDi. Playwright drives only its own patched build. */
export function firefox(executablePath: string): BrowserProviderOption {
  return defineBrowserProvider({
    name: 'puppeteer',
    supportedBrowser: ['firefox'],
    providerFactory() {
      let launching: Promise<Browser> | undefined;
      return {
        name: 'puppeteer',
        supportsParallelism: false,
        getCommandsContext: () => ({}),
        async openPage(_session, url) {
          launching ??= import('puppeteer-core').then(({ launch }) => launch({ browser: 'firefox', executablePath }));
          const page = await (await launching).newPage();
          await page.goto(url);
        },
        close: async () => (await launching)?.close(),
      };
    },
  });
}
