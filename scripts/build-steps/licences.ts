import { readdir, readFile } from 'node:fs/promises';

const PACKAGE = /.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/;

/** The licence of every package that one of the bundled `modules` came from. */
export async function licencesOf(modules: string[]): Promise<string> {
  const names = new Set(modules.flatMap((id) => PACKAGE.exec(id)?.[1] ?? []));
  const sections = [...names]
    .toSorted()
    .map(async (name) => `This package contains code from ${name}, under this licence:\n\n${await licenceOf(name)}\n`);
  return (await Promise.all(sections)).join(`\n${'-'.repeat(80)}\n\n`);
}

async function licenceOf(name: string): Promise<string> {
  const folder = `node_modules/${name}`;
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  if (file) return (await readFile(`${folder}/${file}`, 'utf8')).trim();

  // Tweakpane ships no licence file: its banner names the holder and the licence, whose terms are the same as ours.
  const { main } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  const holder = /^\/\*!.*(\(c\) .+), licensed under the MIT license/.exec(await readFile(`${folder}/${main}`, 'utf8'));
  if (!holder) throw new Error(`${name} is bundled, and its licence was not found.`);
  return (await readFile('LICENSE', 'utf8')).replace(/^Copyright .*/m, `Copyright ${holder[1]}`).trim();
}
