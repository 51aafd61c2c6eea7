import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright';
import type { ViteDevServer } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { serveExamples } from '../../scripts/serve-examples.js';
import { isolationHeaders } from '../../vite.config.js';
import { expectTruePictures } from './film.js';
import { takeOverLoop } from './game-stepper.js';

export interface GameOptions {
  /** CSS pixels. */
  width?: number;
  height?: number;
  /** Seconds a frame. */
  dt?: number;
  /** False serves the page without the isolation headers, so that the cameras run inline and not on the worker. */
  isolated?: boolean;
  touch?: boolean;
  /** False refuses pointer lock, as a sandboxed frame does. */
  pointerLock?: boolean;
  /** Such as `?players=2`. */
  query?: string;
}

/** Runs in the page, on `window.game`, so it can use no variable of the test's. It gets `arg`, and returns plain data. */
export type Probe<T> = (game: any, arg: any) => T;

export type Game = Awaited<ReturnType<typeof openGame>>;

async function openGame(page: Page, url: string, options: GameOptions, complaints: string[]) {
  const { dt = 1 / 60, pointerLock = true } = options;
  page.setDefaultTimeout(90_000);
  const failed = new Promise<void>((resolve) => {
    const complain = (text: string) => resolve(void complaints.push(text));
    page.on('pageerror', (error) => complain(error.stack ?? error.message));
    page.on('console', (message) => {
      // These tell of the machine and its load, not of the game.
      const isMachineNote = /GL Driver Message|is slow to start/.test(message.text());
      if (['warning', 'error'].includes(message.type()) && !isMachineNote) complain(message.text());
    });
  });
  await page.addInitScript(takeOverLoop, { pointerLock });
  await page.goto(url);
  await Promise.race([failed, page.waitForFunction('!!window.game?.loop', null, { polling: 20 })]);
  const session = await page.context().newCDPSession(page);

  async function run(code: string): Promise<any> {
    expect(complaints, 'the console').toEqual([]);
    const result = await page.evaluate(code);
    expect(complaints, 'the console').toEqual([]);
    return result;
  }

  const bound = (probe: Probe<unknown>, arg: unknown) => `() => (${probe})(game, ${JSON.stringify(arg)})`;

  /** The browser may deliver an event after the call that sent it has returned. */
  async function delivered(type: string, send: () => Promise<unknown>) {
    await run(`stepper.expect('${type}')`);
    await send();
    await run('stepper.expected');
  }

  let fingers: unknown[] = [];
  // Two frames in which no time passes, so that a test starts with the cameras in place.
  await run('stepper.step(2, 0)');

  return {
    page,
    keyboard: page.keyboard,
    mouse: page.mouse,

    /** Plays `frames` frames, and returns what `probe` saw after each was drawn. */
    step<T = undefined>(frames: number, probe?: Probe<T>, arg?: unknown): Promise<T[]> {
      return run(`stepper.step(${frames}, ${dt}, ${probe && bound(probe, arg)})`);
    },

    /** Plays on to the first frame that passes, and returns what `probe` saw in each. */
    async until<T = undefined>(
      passes: Probe<unknown>,
      { probe, arg, limit = 1200 }: { probe?: Probe<T>; arg?: unknown; limit?: number } = {},
    ): Promise<T[]> {
      return run(`stepper.step(${limit}, ${dt}, ${probe && bound(probe, arg)}, ${bound(passes, arg)})`);
    },

    /** Looks at the game, or changes it, between frames. */
    read<T>(probe: Probe<T>, arg?: unknown): Promise<Awaited<T>> {
      return run(`(${bound(probe, arg)})()`);
    },

    /** Clicks the middle of the page, and waits for the lock. */
    lockPointer() {
      const { width, height } = page.viewportSize()!;
      return delivered('pointerlockchange', () => page.mouse.click(width / 2, height / 2));
    },

    wheel(deltaX: number, deltaY: number) {
      return delivered('wheel', () => page.mouse.wheel(deltaX, deltaY));
    },

    /** Says where every finger is now. More fingers than before touch down; fewer lift the last ones. */
    async touch(...points: (readonly [x: number, y: number])[]) {
      const now = points.map(([x, y], id) => ({ x, y, id }));
      const lifted = fingers.slice(now.length) as typeof now;
      const type = now.length > fingers.length ? 'touchStart' : lifted.length > 0 ? 'touchEnd' : 'touchMove';
      await session.send('Input.dispatchTouchEvent', { type, touchPoints: type === 'touchEnd' ? lifted : now });
      fingers = now;
    },

    resize(width: number, height: number) {
      return delivered('resize', () => page.setViewportSize({ width, height }));
    },

    /** Draws the present frame, and returns the red, green and blue at each point, in CSS pixels from the top left. */
    colours(...points: (readonly [x: number, y: number])[]): Promise<[number, number, number][]> {
      return run(`stepper.draw(${JSON.stringify(points)})`);
    },

    /** Saves the present frame as `name`.png in the folder that `SCREENSHOTS` names. Without one it does nothing. */
    async screenshot(name: string) {
      if (!process.env.SCREENSHOTS) return;
      await run('stepper.draw([])');
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), animations: 'disabled' });
    },
  };
}

/** A request with this header is answered as by a host that knows nothing of isolation. */
const PLAIN = 'x-plain-host';

function dropIsolationIfAsked(request: IncomingMessage, response: ServerResponse) {
  if (!request.headers[PLAIN]) return;
  const setHeader = response.setHeader.bind(response);
  response.setHeader = (name, value) => (name in isolationHeaders ? response : setHeader(name, value));
}

/**
 * Call at the top of a test file. Returns the function that opens the game in `folder`, to be played frame by frame. A test
 * fails if the page logs a warning or an error.
 */
export function useGame(folder: string): (options?: GameOptions) => Promise<Game> {
  let server: ViteDevServer;
  let origin: string;
  let browser: Browser;
  const pages: Page[] = [];
  const complaints: string[] = [];

  beforeAll(async () => {
    ({ server, origin } = await serveExamples());
    server.httpServer!.prependListener('request', dropIsolationIfAsked);
    browser = await launchChromium();
  });

  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(complaints.splice(0), 'the console').toEqual([]);
  });

  afterAll(async () => {
    await browser?.close();
    await server?.close();
  });

  return async (options = {}) => {
    const { width = 960, height = 540, touch = false, isolated = true, query = '' } = options;
    const extraHTTPHeaders = isolated ? undefined : { [PLAIN]: '1' };
    const page = await browser.newPage({ viewport: { width, height }, hasTouch: touch, extraHTTPHeaders });
    pages.push(page);
    return openGame(page, `${origin}/${folder}/index.html${query}`, options, complaints);
  };
}

/**
 * Plays one script on an isolated page, where the cameras run on the worker, and on a plain one, where they run inline.
 * Both must draw the same pictures. Returns how many of those are cuts.
 */
export async function playTwins(
  open: (options: GameOptions) => Promise<Game>,
  script: (game: Game) => Promise<unknown>,
) {
  const films: any[][] = [];
  for (const isolated of [true, false]) {
    const game = await open({ isolated });
    const page = await game.read(({ cameras }) => [crossOriginIsolated, cameras.transport]);
    expect([...page, game.page.workers().length]).toEqual(isolated ? [true, 'shared', 1] : [false, 'inline', 0]);
    await game.page.evaluate('stepper.film = []');
    await script(game);
    films.push(await game.page.evaluate('stepper.film'));
  }
  expectTruePictures(films[0], films[1]);
  return films[0].filter(({ cut }) => cut).length;
}
