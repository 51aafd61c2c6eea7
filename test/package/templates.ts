// The README's first screen, followed to the letter in each of Vite's two plain templates.
import { appendFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectTruePictures } from '../e2e/film.js';
import { takeOverLoop } from '../e2e/game-stepper.js';
import { buildApp, createFromTemplate, PINNED, readmeBlocks, run, serveApp } from './fresh-app.js';
import { serveFolder } from './static-host.js';
import { visit } from './visit.js';

/** The one line that the test adds, so that it can step the example and see its poses. */
const EXPOSE = '\nObject.assign(window, { game: { cameras, camera, stage: { renderer } }, outcome: {} });\n';

/** Swings the camera round into the walls and the floor, and resizes the window half way. */
async function film(page) {
  const swing = 'stepper.step(60, 1 / 60, () => game.cameras.look(4, 0.4))';
  await page.evaluate(`stepper.film = [], ${swing}`);
  await page.evaluate("stepper.expect('resize')");
  await page.setViewportSize({ width: 300, height: 400 });
  await page.evaluate('stepper.expected');
  await page.evaluate(swing);
  return page.evaluate(`({
    pictures: stepper.film,
    transport: game.cameras.transport,
    aspect: game.camera.aspect,
    width: game.stage.renderer.domElement.width,
  })`);
}

const play = (server) => visit(server, film, (page) => page.addInitScript(takeOverLoop, {}));

export function testTemplates(folderFor, tarball) {
  describe("the README's example", () => {
    test.each([
      { template: 'vanilla', main: 'src/main.js', packages: PINNED.three.slice(0, 1) },
      { template: 'vanilla-ts', main: 'src/main.ts', packages: PINNED.three },
    ])('builds in the $template template, and its worker draws what an inline twin does', async (each) => {
      const app = folderFor(each.template);
      const { config, main } = await readmeBlocks();
      await createFromTemplate(app, each.template, await tarball(), each.packages);
      await writeFile(join(app, 'vite.config.js'), config);
      await writeFile(join(app, each.main), main);
      // The TypeScript template's script runs tsc first.
      await run(app, 'npm', 'run', 'build');

      await appendFile(join(app, each.main), EXPOSE);
      await buildApp(app, '--base', './');
      const resized = { errors: [], aspect: 300 / 400, width: 300 };
      const twin = await play(await serveFolder(join(app, 'dist')));
      expect(twin).toMatchObject({ ...resized, transport: 'inline', workers: [] });
      expect(twin.pictures).toHaveLength(120);
      for (const mode of ['dev', 'built']) {
        const game = await play(await serveApp(app, mode));
        expect(game, mode).toMatchObject({ ...resized, transport: 'shared', workers: ['http:'] });
        expectTruePictures(game.pictures, twin.pictures);
      }
    });
  });
}
