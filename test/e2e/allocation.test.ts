import { builtInTransitions } from 'dollygrip/worker';
import { build } from 'rolldown';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exposeHeapSampler } from '../../bench/heap-sampler.js';
import { launchChromium } from '../../scripts/chromium.js';
import { devConfig } from '../../vite.config.js';
import { NODE_RIGS } from '../node/nodes/rigs.js';
import { transitionOf } from '../support/every-transition.js';

/** Bytes a frame, for the sampler and the compiler. One boxed number on every frame is 12. */
const ALLOWANCE = 4;

/** What is known to allocate, with a bound in bytes a frame. */
const KNOWN: Record<string, number> = {
  // Measured at 6.5: an event each time that the pillar starts or stops hiding the foe.
  fadeOccluders: 16,
};

const WARM_UP_SHOTS = 30;
const ROUNDS = 8;
const TRIES = 3;

/** V8 then compiles on the page's own thread, so how far it has got depends on the frames played, not on the machine's load. */
const V8_FLAGS = '--js-flags=--no-concurrent-recompilation --no-concurrent-osr --no-concurrent-sparkplug';

const ANTICIPATING = NODE_RIGS['collisionPush with a subject'];
const AIMING = [...ANTICIPATING.slice(0, 2), { node: 'shoulder' }, { ...ANTICIPATING[3], aiming: true }];
const SLOW = { type: 'smooth', duration: 6 };

const GAMES = [
  { name: 'a boom with a subject, indoors', game: { nodes: ANTICIPATING, cramped: true } },
  { name: 'a shoulder with a subject, indoors', game: { nodes: AIMING, cramped: true } },
  {
    name: 'a blend of two booms, indoors',
    game: { from: AIMING, nodes: ANTICIPATING, transition: SLOW, cramped: true },
  },
  {
    name: 'a blend that travels to a boom',
    game: { from: NODE_RIGS.fixedPose, nodes: ANTICIPATING, transition: SLOW },
  },
  ...Object.entries(NODE_RIGS).map(([name, nodes]) => ({ name, game: { nodes } })),
  {
    name: 'a frameGroup whose members fade',
    game: { nodes: [{ ...NODE_RIGS.frameGroup[1], joinTime: 60 }], direct: 'regroup' },
  },
  {
    name: 'a blend into depth of field',
    game: { from: NODE_RIGS.lookAt, nodes: [...NODE_RIGS.physicalLens, { node: 'focus' }], transition: SLOW },
  },
  {
    name: 'a rider on fixed steps',
    game: { nodes: [...NODE_RIGS.recenter, NODE_RIGS.lookAhead.at(-1)], physics: true },
  },
  { name: 'a fly that is flown', game: { nodes: NODE_RIGS.fly, pointer: true } },
  { name: 'a zoomBoom that is zoomed', game: { nodes: NODE_RIGS.zoomBoom, pointer: true } },
  {
    name: 'a pan that is dragged over terrain',
    game: {
      nodes: [
        { node: 'lookInput', pitch: -50, maxPitch: -30 },
        { node: 'pan', target: { param: 'hero' }, terrain: true },
      ],
      pointer: true,
    },
  },
  {
    name: 'a rail by nearest',
    game: { nodes: [{ ...NODE_RIGS.rail[0], relativeTo: undefined, by: 'nearest', target: { param: 'hero' } }] },
  },
  {
    name: 'a room that gives way, with fitted clip planes',
    game: {
      nodes: [
        ...NODE_RIGS['a loose frameGroup'].slice(0, -1),
        { ...NODE_RIGS['a loose frameGroup'].at(-1), id: 'group', min: [-1, -90, -90], max: [1, 90, 90] },
        {
          node: 'confine',
          min: [-1, 0, -90],
          minSlack: { from: 'group.minSlack' },
          footprint: true,
          fitClipPlanes: true,
        },
      ],
    },
  },
  ...Object.keys(builtInTransitions).map((type) => ({
    name: `the ${type} transition`,
    game: { from: NODE_RIGS.lookAt, nodes: NODE_RIGS.boom, transition: transitionOf(type, 6, 'hero') },
  })),
  ...['views', 'selection', 'sequence'].map((direct) => ({ name: direct, game: { nodes: NODE_RIGS.lookAt, direct } })),
  ...['modifier', 'patch', 'action'].map((direct) => ({
    name: `a layer: ${direct}`,
    game: { nodes: NODE_RIGS.collisionPush, direct },
  })),
];

let browser;
let script;
const idlePages = [];

// Bundled as a game is: that turns modules' constants into variables, which V8 treats differently.
beforeAll(async () => {
  const alias = devConfig.resolve.alias as any[];
  const { output } = await build({
    input: 'test/e2e/steady-game.ts',
    external: [/\?worker/],
    plugins: [{ name: 'alias', resolveId: (id) => alias.find(({ find }) => find.test(id))?.replacement }],
    transform: { target: 'es2022' },
    output: { codeSplitting: false },
    write: false,
  });
  script = output[0].code;
  browser = await launchChromium([V8_FLAGS]);
});
afterAll(() => browser?.close());

async function openPage() {
  const page = await browser.newPage();
  await page.route('**/*', (route) =>
    route.fulfill(
      route.request().url().endsWith('.js')
        ? { contentType: 'text/javascript', body: script }
        : { contentType: 'text/html', body: '' },
    ),
  );
  await exposeHeapSampler(page);
  return page;
}

/** The round that allocated least. A page is loaded afresh for each try, so V8 knows only this game's kinds of node. */
async function leastAllocation(game, enough, tries = TRIES) {
  const page = idlePages.pop() ?? (await openPage());
  let least = { bytes: Infinity, report: '' };
  for (let round = 0; round < tries * ROUNDS && least.bytes > enough; round++) {
    if (round % ROUNDS === 0) {
      await page.goto('http://localhost/');
      await page.evaluate(`import('/game.js').then(async ({ startGame }) => {
        Object.assign(globalThis, await startGame(${JSON.stringify(game)}));
      })`);
    }
    await page.evaluate(`warmUp(${WARM_UP_SHOTS * (1 + Math.floor(round / ROUNDS))})`);
    const allocators = await page.evaluate('sample()');
    const bytes = allocators.reduce((sum, each) => sum + each.bytes, 0);
    const report = allocators.map((each) => `${each.bytes.toFixed(1)} B in ${each.stack.join(' < ')}`).join('\n');
    if (bytes < least.bytes) least = { bytes, report };
  }
  idlePages.push(page);
  return least;
}

test('the sampler sees a node that allocates', async () => {
  const { bytes, report } = await leastAllocation({ nodes: [...NODE_RIGS.mount, { node: 'litter' }] }, 0, 1);
  expect(bytes, report).toBeGreaterThan(2 * ALLOWANCE);
});

test.for(GAMES)('a steady frame of $name allocates nothing', async ({ name, game }) => {
  const bound = KNOWN[name] ?? ALLOWANCE;
  const { bytes, report } = await leastAllocation(game, bound);
  expect(bytes, report).toBeLessThanOrEqual(bound);
});
