import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BACK_TRANSFORMS } from '../../core/model/method';
import { attempt, InputError } from '../../core/notice/notice';
import { sectionBlocks } from '../../core/report/document';
import { sectionsOf } from '../../core/report/outline';
import { blocksToText } from '../../core/report/writers/text';
import { FOLD_METHODS } from '../../core/resample/folds';
import { compareQueries } from '../../core/views/compare';
import { resultsQueries } from '../../core/views/results';
import { after, LATER, NOON, projectOf } from '../support/projects';

const FORMULAS = [
  'y ~ 1',
  'y ~ x',
  'y ~ x * g',
  'log(y) ~ g',
  'sqrt(y) ~ 0 + x',
  'I(1/y) ~ x',
  'y ~ I(scale(x)^2)',
  'x ~ y',
  'y ~ gone',
];
const OURS = ['verdict', 'leaderboard', 'side-by-side', 'worked', 'validation'];

const rows = fc.array(
  fc.tuple(
    fc.constantFrom(1, 2, 3, 8, NaN),
    fc.constantFrom('a', 'b', 'c'),
    fc.constantFrom(0, 1, 2, 2, 5, 40, NaN),
  ),
  { minLength: 2, maxLength: 12 },
);
const settings = fc.record({
  formulas: fc.subarray(FORMULAS, { minLength: 1, maxLength: 4 }),
  backTransform: fc.constantFrom(...BACK_TRANSFORMS),
  method: fc.constantFrom(...FOLD_METHODS),
  folds: fc.integer({ min: 2, max: 6 }),
  repeats: fc.integer({ min: 1, max: 2 }),
});

test('tiny, gappy and degenerate data gives sentences and notices, and never a fault or NaN', () => {
  const property = fc.property(rows, settings, (cells, { formulas, backTransform, method, ...folds }) => {
    const [x, g, y] = [0, 1, 2].map((k) => cells.map((row) => row[k]));
    const plain = after(
      projectOf({ x, g, y }, formulas, { backTransform }),
      ['changeFolds', folds],
      ['setFoldMethod', { method, column: 'g' }],
    );
    const seal = { rule: { method: 'last', share: 0.25 }, responses: [], at: NOON };
    const opened = attempt(() => after(plain, ['sealHoldOut', seal], ['openHoldOut', { at: LATER }]));
    for (const project of opened instanceof InputError ? [plain] : [plain, opened]) {
      const blocks = sectionsOf(project)
        .filter(({ id }) => OURS.includes(id))
        .flatMap((section) => sectionBlocks(project, section));
      expect(blocksToText(blocks)).not.toMatch(/NaN|(?<!is )undefined|Infinity/);
      const sentences = blocks.filter(({ type }) => type === 'sentence');
      expect(blocksToText(sentences)).not.toContain('n/a');
      compareQueries.verdicts.run(project, {});
      for (const id of ['predicted-charts', 'cross-validation', 'jackknife'])
        resultsQueries.result.run(project, { id, part: 'blocks' });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
