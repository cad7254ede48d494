import { CFB } from '@e965/xlsx';
import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { binary, call, columnRef, literal } from '../../core/formula/expression';
import { fitOf } from '../../core/project/results';
import { equationBlock } from '../../core/results/equation/typeset';
import { reportToWord } from '../../electron/export/word';
import { smallProject } from '../support/projects';

const project = smallProject('sqrt(y) ~ x');
const term = (weight, of, power = 1) => ({ weight, powers: [{ of, power }] });

async function linesOf(terms) {
  const blocks = [
    equationBlock('Fitted', fitOf(project, project.models[0]), [{ weight: 2, powers: [] }, ...terms]),
  ];
  const bytes = await reportToWord({ ...project.report, blocks });
  const xml = Buffer.from(
    CFB.find(CFB.read(bytes, { type: 'buffer' }), '/word/document.xml').content,
  ).toString();
  return DomUtils.getElementsByTagName('m:oMath', parseDocument(xml, { xmlMode: true }));
}

const textsOf = (tag, lines) =>
  DomUtils.getElementsByTagName(tag, lines).map((node) => DomUtils.textContent(node));
const wordsOf = (lines) =>
  DomUtils.getElementsByTagName('m:nor', lines).map((node) => DomUtils.textContent(node.parent.parent));

test('hats, roots, powers, fractions and brackets are Word’s own', async () => {
  const x = columnRef('x');
  const lines = await linesOf([term(-3, x, 2), term(4, binary(literal(1), '/', x)), term(5, call('log', x))]);
  expect(lines).toHaveLength(1);
  const found = ['m:acc', 'm:rad', 'm:sup', 'm:num', 'm:den', 'm:d'].map((tag) => textsOf(tag, lines));
  expect(found).toEqual([['y'], ['y'], ['2'], ['1'], ['x'], ['x']]);
  expect(wordsOf(lines)).toContain('log');
});

test('a long equation breaks between its terms, and names stay words', async () => {
  const names = [
    '=1+1',
    '<img src=x>',
    '50% & {x}_1 $#',
    'a^b\\c',
    'Größe λ',
    'weight (kg',
    'x over y',
    'constructor',
  ];
  const lines = await linesOf(names.map((name) => term(1.2345, columnRef(name))));
  expect(lines.length).toBeGreaterThan(1);
  for (const line of lines.slice(1)) expect(DomUtils.textContent(line)).toMatch(/^\+1\.2345/);
  expect(wordsOf(lines)).toEqual(expect.arrayContaining(names));
});
