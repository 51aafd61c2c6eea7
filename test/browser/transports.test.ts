import { expect, onTestFinished, test } from 'vitest';
import { createScene, seeded } from '../support/scene.js';
import { AUTO, THREADED } from './support/game.js';
import { play } from './support/play.js';

/** `toEqual` compares numbers by `Object.is`, which is bit for bit. */
function expectSameGame(game, inline) {
  inline.poses.forEach((pose, i) => expect(game.poses[i], `frame ${pose.frame}`).toEqual(pose));
  expect(game.events).toEqual(inline.events);
  expect(game.inspection).toEqual(inline.inspection);
}

test.for(THREADED.flatMap((transport) => [11, 12, 13].map((seed) => ({ transport, seed }))))(
  '$transport agrees with inline on every pose, watch and event (seed $seed)',
  async ({ transport, seed }) => {
    const inline = await play('inline', seeded(seed), 600);
    expect(inline.poses.map((pose) => pose.frame)).toEqual(Array.from({ length: 600 }, (_, i) => i + 1));
    expect(new Set(inline.poses.map((pose) => pose.position.x)).size).toBeGreaterThan(300);
    expect(new Set(inline.events.map((event) => event.type))).toEqual(
      new Set(['activated', 'blendFinished', 'popped', 'destroyed', 'warning']),
    );
    const game = await play(transport, seeded(seed), 600);
    expect(game.transport).toBe(transport);
    expectSameGame(game, inline);
  },
);

test.for(THREADED)('%s agrees with inline when the game runs up to 40 frames ahead', async (transport) => {
  const [game, inline] = [await play(transport, seeded(21), 2000, 40), await play('inline', seeded(21), 2000, 40)];
  // `cut` tells of a cut since the last pose to arrive, which is the one thing that depends on timing.
  for (const pose of [...game.poses, ...inline.poses]) delete pose.cut;
  expectSameGame(game, inline);
});

test.for(THREADED.flatMap((transport) => ['spherical', 'cylindrical'].map((type) => ({ transport, type }))))(
  '$transport agrees with inline through overlapping $type blends',
  async ({ transport, type }) => {
    const towers = [
      [10, 3, 0],
      [0, 5, 12],
      [-8, 2, -6],
    ].map((position) => ({
      params: { hero: { type: 'target' } },
      nodes: [
        { node: 'fixedPose', position },
        { node: 'lookAt', target: { param: 'hero' } },
      ],
    }));
    // Two inline services take turns on this thread's modules, while the worker has its own.
    const games = [];
    for (const each of [transport, 'inline', 'inline']) {
      const scene = await createScene({ transport: each, cameras: Object.fromEntries(towers.entries()) });
      games.push({ ...scene, hero: scene.spawn() });
    }
    for (let frame = 0; frame < 400; frame++) {
      const poses = [];
      for (const { cameras, hero } of games) {
        const options = { params: { hero: hero.target }, transition: { type, duration: 1 } };
        if (frame % 20 === 0) cameras.activate(`${(frame / 20) % 3}`, options);
        hero.object.position.x = frame / 30;
        cameras.submit(1 / 60);
        await cameras.settled();
        poses.push(structuredClone(cameras.read()));
      }
      for (const pose of poses) expect(pose, `frame ${frame}`).toEqual(poses[0]);
    }
  },
);

test('by default the page runs on a worker if it can share memory, with the same poses', async () => {
  const game = await play(undefined, seeded(31), 200);
  expect(game.transport).toBe(AUTO);
  expectSameGame(game, await play('inline', seeded(31), 200));
});

test('a game in an iframe gets the same poses', async () => {
  const iframe = document.createElement('iframe');
  onTestFinished(() => iframe.remove());
  // The runner rewrites each `import()` in the files that it serves into a call on a global of its own.
  iframe.srcdoc = `<script type="module">
    globalThis.__vitest_browser_runner__ = { wrapDynamicImport: (load) => load() };
    globalThis.game = import('/test/browser/support/play.ts');
  </script>`;
  await new Promise((loaded) => {
    iframe.addEventListener('load', loaded);
    document.body.append(iframe);
  });
  const framed = await (iframe.contentWindow as any).game;
  expect(framed.play).not.toBe(play);
  const game = structuredClone(await framed.play('auto', seeded(31), 200));
  expect(game.transport).toBe(AUTO);
  expectSameGame(game, await play('inline', seeded(31), 200));
});
