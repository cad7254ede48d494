import { TextWriter, Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import { expect, test } from 'vitest';
import { figureColumn, textColumn } from '../../core/blocks/columns';
import { attempt, InputError } from '../../core/notice/notice';
import { reportOf } from '../../core/report/document';
import { SECTION_IDS } from '../../core/report/results';
import { tableBlocks } from '../../core/report/tables';
import { blocksToText } from '../../core/report/writers/text';
import { blocksToCsv } from '../../electron/export/csv';
import { withSystemFonts } from '../../electron/export/system-fonts';
import { reportToWord } from '../../electron/export/word';
import { series } from '../support/data';
import { after, projectOf, smallProject } from '../support/projects';

const whole = (project) =>
  reportOf({
    ...project,
    report: { ...project.report, sections: SECTION_IDS.map((id) => ({ id, included: true })) },
  });

test('Word takes control characters in names and levels', async () => {
  const data = {
    y: series(12, (i) => i + (i % 5)),
    'g\u0002': series(12, (i) => ['a\u0001', 'b\u001b', 'c\uffff'][i % 3]),
  };
  const bytes = await reportToWord(reportOf(projectOf(data, ['y ~ `g\u0002`'])));
  const entries = await new ZipReader(new Uint8ArrayReader(bytes)).getEntries();
  const texts = entries.filter(({ filename }) => /\.(xml|svg)$/.test(filename));
  expect(texts.some(({ filename }) => filename.endsWith('.svg'))).toBe(true);
  for (const entry of texts) expect(await entry.getData(new TextWriter())).not.toMatch(/[^\n\P{Cc}]|\uffff/u);
});

test.each(['سعر', '价格'])(
  'only a label that the bundled font lacks, as %s, is given one of the computer’s',
  async (word) => {
    const { svg, files } = await withSystemFonts(
      `<svg><text x="1">Größe λ</text><text x="2">${word} (kg)</text></svg>`,
    );
    expect(svg).toMatch(
      new RegExp(`>Größe λ</text><text x="2"><tspan font-family="'.+'">${word} \\(kg\\)</tspan>`),
    );
    expect(files).toHaveLength(1);
  },
);

test('an infinite figure is an empty cell in a spreadsheet', () => {
  const columns = [textColumn('term', 'Term'), figureColumn('vif', 'VIF', '')];
  const table = { type: 'table', id: 'vif', columns, rows: [{ term: 'x', vif: Infinity }] };
  expect(blocksToCsv([table], '.')).toMatch(/\nx,\r\n$/);
});

test('a page explains its bold type and brackets, and a spreadsheet does not', () => {
  const { blocks } = whole(smallProject('y ~ x', 'y ~ x + z'));
  expect(blocksToText(blocks)).toMatch(/in bold[^]*in brackets/);
  expect(blocksToCsv(blocks, '.')).not.toMatch(/bold|brackets|Infinity/);
});

test('a weighted model’s headings name its weights', () => {
  const project = smallProject({ formula: 'y ~ x', weights: 'z' });
  expect(tableBlocks(project, ['summary'])[0].text).toBe('M1: y ~ x, weighted by z');
  expect(whole(project).blocks).toContainEqual({
    type: 'sentence',
    parts: ['M1: ', { strong: 'y ~ x, weighted by z' }],
  });
});

test.each([2098, 3000])('a sum of %i parts is fitted or refused', (count) => {
  const sum = series(count, () => 'x').join(' + ');
  for (const step of [
    ['setFormula', { id: 1, formula: `y ~ I(${sum})` }],
    ['setFormula', { id: 1, formula: `y ~ ${sum}` }],
    ['defineColumn', { name: 'total', formula: sum }],
  ]) {
    const result = attempt(() => reportOf(after(smallProject('y ~ x'), step)));
    expect(result instanceof InputError).toBe(count > 2100);
  }
});
