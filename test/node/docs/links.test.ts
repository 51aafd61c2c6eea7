import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { PAGES, proseOf, ROOT } from './pages.js';

/** As GitHub makes them. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter((each) => each === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

function linksOf(page) {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)];
  return links.map(([, path, anchor]) => ({ path: path ? posix.join(posix.dirname(page), path) : page, anchor }));
}

test.each(PAGES)('the links of %s lead to files and headings', (page) => {
  const broken = linksOf(page).filter(
    ({ path, anchor }) => !existsSync(join(ROOT, path)) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const listed = new Set(['README.md', ...linksOf('README.md').map(({ path }) => path)]);
  expect(PAGES.filter((page) => !listed.has(page))).toEqual([]);
});

// The manual ships in the package, and these folders do not.
test.each(PAGES)('%s links to nothing that only the repository has', (page) => {
  const repositoryOnly = /^(bench|examples|scripts|shared|src|test)(\/|$)/;
  expect(linksOf(page).filter(({ path }) => repositoryOnly.test(path))).toEqual([]);
});
