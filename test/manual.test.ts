import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const pagesIn = (folder: string): string[] =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const HELP = pagesIn('docs');
const textOf = (page: string): string => readFileSync(page, 'utf8');

const anchorsOf = (page: string): string[] =>
  [...textOf(page).matchAll(/^#{2,3} (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (page: string) =>
  [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? join(dirname(page), file) : page,
    anchor,
  }));

test('every link leads to a file, and to a heading in it', () => {
  const links = ['README.md', 'CHANGELOG.md', ...HELP, ...pagesIn('docs/development')].flatMap(linksOf);
  expect(links.length).toBeGreaterThan(HELP.length);
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    ),
  ).toEqual([]);
});

test('Help links to no page that it lacks', () => {
  expect(
    HELP.flatMap(linksOf).filter(({ target }) => target.endsWith('.md') && !HELP.includes(target)),
  ).toEqual([]);
});
