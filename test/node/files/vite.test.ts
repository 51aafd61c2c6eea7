import dollygrip from 'dollygrip/vite';
import { resolveConfig } from 'vite';
import { expect, it } from 'vitest';

const [OPENER, EMBEDDER] = ['Cross-Origin-Opener-Policy', 'Cross-Origin-Embedder-Policy'];

async function headersWith(config, options?) {
  const { server, preview } = await resolveConfig(
    { configFile: false, plugins: [dollygrip(options)], ...config },
    'serve',
  );
  return [server.headers, preview.headers];
}

it("adds the isolation headers that the game's config lacks, and keeps its own", async () => {
  const own = { [EMBEDDER.toLowerCase()]: 'credentialless', 'X-Game': '1' };
  const merged = { ...own, [OPENER]: 'same-origin' };
  expect(await headersWith({ server: { headers: own } })).toEqual([merged, merged]);
  const isolated = { [OPENER]: 'same-origin', [EMBEDDER]: 'require-corp' };
  expect(await headersWith({ preview: { headers: own } })).toEqual([isolated, merged]);
  expect(await headersWith({}, { isolate: false })).toEqual([{}, {}]);
});

it('refuses a mistaken option', () => {
  expect(() => dollygrip({ isolated: false } as any)).toThrow('did you mean "isolate"?');
  expect(() => dollygrip({ isolate: 'no' } as any)).toThrow('expected true or false');
});
