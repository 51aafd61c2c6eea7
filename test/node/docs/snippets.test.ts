import { createCameraService } from 'dollygrip';
import { builtInNodes, builtInTransitions } from 'dollygrip/worker';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Vector3 } from 'three';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { display, openPage } from './browser-stand-ins.js';
import { blocksOf, PAGES, programsOf, read, ROOT } from './pages.js';
import { prelude } from './prelude.js';
import { writePrograms } from './write-programs.js';

// Other files share this process's modules. None that was loaded with these mocks, or without them, may cross over.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock('three');
  vi.doUnmock('dollygrip');
  vi.resetModules();
});

const services = vi.hoisted((): any[] => []);

vi.mock('three', async (original) => ({
  ...(await original()),
  WebGLRenderer: (await import('./browser-stand-ins.js')).Renderer,
}));

// The real service, noted so that the test can play it on and dispose of it.
vi.mock('dollygrip', async (original) => {
  const real = await original<typeof import('dollygrip')>();
  const create = async (options) => services[services.push(await real.createCameraService(options)) - 1];
  return { ...real, createCameraService: create };
});

const programs: any[] = PAGES.flatMap(programsOf);
let folder, complaints, frame;

beforeAll(async () => {
  mkdirSync(join(ROOT, '.scratch'), { recursive: true });
  folder = mkdtempSync(join(ROOT, '.scratch/manual-'));
  openPage();
  writePrograms(folder, programs, Object.keys(await prelude()));
});

afterAll(() => rmSync(folder, { recursive: true }));

beforeEach(() => {
  openPage();
  frame = 0;
  complaints = [];
  for (const level of ['warn', 'error'] as const)
    vi.spyOn(console, level).mockImplementation((...words) => complaints.push(words.join(' ')));
});

afterEach(() => {
  for (const service of services.splice(0)) service.dispose();
  vi.restoreAllMocks();
});

/** Plays the block's own loop if it has one, and else every service. */
function play(seconds) {
  for (const end = frame + Math.round(seconds * 60); frame < end; frame++) {
    if (display.loop) display.loop((frame * 1000) / 60);
    else for (const service of services) service.read(void service.submit(1 / 60));
  }
}

/** Puts a node, a transition or a camera that a block only declares to work. */
async function tryOut(value) {
  if (Array.isArray(value?.nodes)) await createCameraService({ cameras: { value } });
  const [isNode, isTransition] = [value?.tick, value?.weight ?? value?.blend].map((hook) => typeof hook === 'function');
  if (!isNode && !isTransition) return;
  const catalog = {
    nodes: { ...builtInNodes, ...(isNode && { value }) },
    transitions: { ...builtInTransitions, ...(isTransition && { value }) },
  };
  const node = {
    node: isNode ? 'value' : 'boom',
    ...(isNode && value.inputs?.target && { target: { param: 'target' } }),
    ...(value.parts?.kind === 'children' && { children: [{ nodes: [{ node: 'boom' }] }] }),
  };
  const cameras = await createCameraService({
    cameras: { trial: { params: { target: { type: 'target' } }, nodes: [node] } },
    inline: async () => ({ default: catalog }),
  });
  const params = { target: cameras.track({ position: { x: 1, y: 2, z: 3 } }) };
  cameras.activate('trial', { params });
  cameras.submit(0.1);
  cameras.activate('trial', { params, transition: { type: isTransition ? 'value' : 'linear' } });
}

test('every block type-checks', () => {
  const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
  const run = spawnSync(process.execPath, [tsc, '--pretty', 'false'], { cwd: folder, encoding: 'utf8' });
  expect(run.stderr).toBe('');
  // JavaScript has no annotations, and no `!` with which to say that a value is there.
  const excused = /\.jsx?\(.*error TS(70(05|06|19|31|34|53)|2531|2532|18047|18048):/;
  expect(run.stdout.split(/\n(?! )/).filter((error) => error && !excused.test(error))).toEqual([]);
}, 120_000);

test.each(programs.filter(({ isScript, runs }) => isScript && runs))('$page:$line runs', async ({ path, code }) => {
  // A block that waits for the end of a sequence needs frames meanwhile.
  const frames = code.includes('.finished') ? setInterval(play, 5, 0.5) : undefined;
  const { constants } = await import(path).finally(() => clearInterval(frames));
  for (const value of Object.values(constants)) await tryOut(value);
  play(1);
  expect(complaints).toEqual([]);
});

const escaped = (text) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, '\\$&');

const linesOf = (code) => code.split('\n').flatMap((line) => line.trim() || []);

test.each(PAGES.flatMap(blocksOf).filter(({ excerpt }) => excerpt))('$page:$line is in $excerpt', (block) => {
  const pattern = linesOf(block.code).map((line) => (line === '// ...' ? '(?:.*\n)*?' : `${escaped(line)}\n`));
  const source = `${linesOf(read(block.excerpt)).join('\n')}\n`;
  expect(new RegExp(pattern.join('')).test(source), block.code).toBe(true);
});

describe('the game of Getting started', () => {
  const hold = (code, seconds) => {
    const send = (type) => document.dispatchEvent(Object.assign(new Event(type), { code }));
    send('keydown');
    play(seconds);
    send('keyup');
  };

  test('can be played to its cut-scene, and starts again', async () => {
    const { path } = programs.find((program) => program.page === 'docs/getting-started.md');
    const { cameras, camera, hero, gems } = (await import(`${path}?again`)).constants;
    const running = async () => (await cameras.inspect()).stack.at(-1).running;
    const left = () => gems.filter((gem) => gem.visible).length;
    play(0.5);
    hold('KeyW', 2);
    expect(hero.position.distanceTo(new Vector3(0, 0, -8))).toBeLessThan(0.01);
    expect(left()).toBe(3);

    hold('ShiftLeft', 1);
    expect(camera.fov).toBeCloseTo(70);
    hold('Space', 2);
    expect(camera.position.y).toBeCloseTo(1 + 6.5 * Math.sin((70 * Math.PI) / 180));
    play(1);
    expect([await running(), camera.fov]).toEqual(['chase', expect.closeTo(55)]);

    for (const gem of gems) {
      hero.position.copy(gem.position).setY(0);
      play(0.1);
    }
    expect([await running(), left()]).toEqual(['victory', 0]);
    play(5);
    expect([await running(), left(), hero.position.length()]).toEqual(['chase', 4, 0]);
    expect(complaints).toEqual([]);
  });
});
