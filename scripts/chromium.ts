// Finds Chrome or Chromium, or downloads it, and launches it for the tests, the benchmark and the scripts.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Browser, chromium, type LaunchOptions } from 'playwright';
import { findExecutable, fromSetting } from './executables.js';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];

const ARGS = [
  '--disable-background-networking',
  '--disable-quic',
  // Software WebGL, for machines with no GPU.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
];

const INSTALL_TIMEOUT_MS = 300_000;

const NO_BROWSER = `No Chrome or Chromium was found, and downloading one failed. Install one, then run this again:
  Debian    sudo apt-get install chromium
  Ubuntu    sudo snap install chromium
  Fedora    sudo dnf install chromium
  macOS     brew install --cask google-chrome
  Windows   winget install Google.Chrome
If you already have one, set CHROME_PATH to the full path of its executable.`;

function usualInstalls(): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      ['Google Chrome', 'Chromium'].map((name) => join(folder, `${name}.app`, 'Contents/MacOS', name)),
    );
  }
  if (process.platform === 'win32') {
    return [process.env.PROGRAMFILES, process.env['PROGRAMFILES(X86)'], process.env.LOCALAPPDATA].flatMap((folder) =>
      folder ? ['Google/Chrome', 'Chromium'].map((name) => join(folder, name, 'Application/chrome.exe')) : [],
    );
  }
  return ['/opt/google/chrome/chrome', '/snap/bin/chromium'];
}

function findInstalled(): string | undefined {
  return findExecutable(COMMANDS, [...usualInstalls(), chromium.executablePath()]);
}

function download(): void {
  console.error('No Chrome or Chromium was found. Downloading Chromium with Playwright.');
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js');
  spawnSync(process.execPath, [cli, 'install', '--no-shell', 'chromium'], {
    stdio: 'inherit',
    timeout: INSTALL_TIMEOUT_MS,
  });
}

/** The path of a browser: `CHROME_PATH`, else an installed one, else one downloaded now. */
export function findChromium(): string {
  const setting = fromSetting('CHROME_PATH');
  if (setting) return setting;
  if (!findInstalled()) download();
  const path = findInstalled();
  if (!path) throw new Error(NO_BROWSER);
  return path;
}

/** Looks for the browser only once Playwright reads the path, so that Node-only tests run without one. */
export function launchOptions(extraArgs: string[] = []): LaunchOptions {
  return {
    args: [...ARGS, ...extraArgs],
    get executablePath(): string {
      return findChromium();
    },
  };
}

/** Starts headless Chromium, with working WebGL. */
export function launchChromium(extraArgs: string[] = []): Promise<Browser> {
  return chromium.launch(launchOptions(extraArgs));
}
