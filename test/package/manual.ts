// The manual, as someone reads it in node_modules.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, proseOf, read } from '../node/docs/pages.js';

/** The files that a page links to or shows. test/node/docs/links.test.ts checks the headings. */
function relativeLinksOf(page) {
  return [...proseOf(page).matchAll(/(?:\]\(|\b(?:src|href)=")(?![a-z]+:)([^)#"\s]+)/g)].map(([, path]) => path);
}

export function testManual(app) {
  const installed = (...path) => join(app(), 'node_modules/dollygrip', ...path);

  test('every page of the manual is in the package', async () => {
    expect(PAGES).toContain('docs/getting-started.md');
    for (const page of PAGES) {
      expect((await readFile(installed(page), 'utf8')).replaceAll('\r\n', '\n'), page).toBe(read(page));
    }
  });

  test("the manual's links and pictures lead to files in the package", () => {
    const links = PAGES.flatMap((page) => relativeLinksOf(page).map((path) => ({ page, path })));
    expect(links.some(({ path }) => path.endsWith('.jpg'))).toBe(true);
    expect(links.filter(({ page, path }) => !existsSync(installed(dirname(page), path)))).toEqual([]);
  });
}
