import { describe, expect, test } from 'vitest';
import { equationText } from '../../core/blocks/block';
import { rowsText } from '../../core/notice/phrases';
import { rScript } from '../../core/report/r-script/script';
import { shownBlocks } from '../../core/report/shown';
import { namedRows, namingColumn } from '../../core/table/row-names';
import { columnNamed } from '../../core/table/table';
import { rowsOf, tableRows, textOf } from '../support/blocks';
import { after, reopened } from '../support/projects';
import { opened, reloadOf, typed } from '../support/reloading';

/** h = 100 + 2w, with errors that sum to 0 and are at right angles to w. */
const ERRORS = [1, -1, -1, 1, 1, -1, -1, 1];
const JOBS = ['baker', 'clerk', 'diver', 'judge', 'miner', 'minister', 'nurse', 'pilot'];
const csv = (errors = ERRORS) =>
  ['job,w,h,v', ...JOBS.map((job, i) => `${job},${i + 1},${102 + 2 * i + errors[i]},${(i * 5) % 8}`)].join(
    '\n',
  );
const describing = (column, label, unit = '') => ['describeColumn', { column, label, unit }];
const model = (formula) => ['setFormula', { id: null, formula }];
const labelled = after(opened(csv()), describing('w', 'Body weight', 'kg'), describing('h', 'Height', 'cm'));
const meanings = (formula, project = labelled) =>
  tableRows(after(project, model(formula)), 'meanings').map(({ meaning }) => meaning);
const termLabels = (project) => tableRows(project, 'coefficients').map(({ label }) => label);

describe('labels and units', () => {
  test('reach sentences, tables, axes and equations, but not terms or scripts', () => {
    const project = after(labelled, model('h ~ w'));
    const blocks = shownBlocks(project, 'model');
    expect(textOf(blocks)).toContain('each extra 1 kg of Body weight goes with 2 cm more Height');
    expect(rowsOf(blocks, 'coefficients')[1]).toMatchObject({ term: 'w', label: 'Body weight (per kg)' });
    const { x, y } = blocks.find(({ id }) => id === 'curve');
    expect([x.label, y.label]).toEqual(['Body weight (kg)', 'Height (cm)']);
    expect(equationText(shownBlocks(project, 'equation')[0])).toBe('fitted Height = 100 + 2 Body weight');
    expect(rScript(project, 'a').text).toBe(rScript(after(opened(csv()), model('h ~ w')), 'a').text);
  });

  test.each([
    ['log(h) ~ w', /cm/],
    ['sqrt(h) ~ w', /cm/],
    ['scale(h) ~ w', /cm/],
    ['I(h/100) ~ w', /cm/],
    ['gamma(h ~ w)', /cm/],
    ['h ~ log(w)', /kg/],
    ['h ~ sqrt(w)', /kg/],
    ['h ~ I(w/1000)', /kg/],
  ])('%s gives no false unit', (formula, unit) => {
    const project = after(labelled, model(formula));
    const residualAxes = shownBlocks(project, 'checks').flatMap((block) =>
      block.id === 'residuals-fitted' ? [block.x.label, block.y.label] : [],
    );
    expect(meanings(formula)[1]).toContain('Body weight');
    expect([meanings(formula)[1], ...termLabels(project), ...residualAxes].join()).not.toMatch(unit);
  });

  test('a difference of percentages is in points', () => {
    expect(meanings('h ~ w', after(labelled, describing('h', 'Turnout', '%')))[1]).toContain(
      '2 percentage points more Turnout',
    );
  });

  test('labels that are long or alike stay apart', () => {
    const question = 'How satisfied were you, all things considered, with the';
    const labelsOf = (first, second) =>
      termLabels(after(labelled, describing('w', first), describing('v', second), model('h ~ w + v'))).slice(
        1,
      );
    expect(labelsOf('Score', 'Score')).toEqual(['Score [w]', 'Score [v]']);
    expect(labelsOf('v', '')).toEqual(['v [w]', 'v']);
    expect(labelsOf(`${question} food?`, `${question} room?`)).toEqual([
      'How satisfied were you, all… [w]',
      'How satisfied were you, all… [v]',
    ]);
  });

  test('are kept through edits, kinds, renaming, reloading and saving', () => {
    const changed = after(
      labelled,
      ['defineColumn', { name: 'twice', formula: '2 * w' }],
      describing('twice', 'Double', 'kg'),
      typed(0, 1, '1.5'),
      ['insertRows', { at: 2, count: 1 }],
      ['changeKind', { column: 'h', kind: 'categorical' }],
      ['changeKind', { column: 'h', kind: 'numeric' }],
      ['renameColumn', { column: 'w', to: 'mass' }],
      ['nameRowsBy', { column: 'v' }],
    );
    const { table } = reopened(reloadOf(changed, `${csv()}\nrector,9,118,9`).result);
    expect(table.columns.map(({ name, label, unit }) => [name, label, unit].join())).toEqual([
      'job,,',
      'mass,Body weight,kg',
      'h,Height,cm',
      'v,,',
      'twice,Double,kg',
    ]);
    expect(namingColumn(table).name).toBe('v');
    const cleared = after(changed, describing('h', ' '), typed(0, 2, '99'));
    expect(columnNamed(cleared.table, 'h').label).toBeUndefined();
  });
});

describe('row names', () => {
  const project = after(opened(csv(ERRORS.with(5, 40))), model('h ~ w'));

  test('a text column of different values names an outlier everywhere', () => {
    const checks = shownBlocks(project, 'checks');
    expect(textOf(checks)).toContain('Row “minister” lies further');
    const { marks } = checks.find(({ id }) => id === 'residuals-fitted');
    expect(marks.find(({ type }) => type === 'text').text).toEqual(['minister']);
    expect(marks.find(({ type }) => type === 'points').names).toEqual(JOBS);
    expect(rowsOf(shownBlocks(project, 'influence'), 'observations')[0]).toMatchObject({
      row: 6,
      row_name: 'minister',
    });
    expect(textOf(shownBlocks(after(project, ['nameRowsBy', { column: null }]), 'checks'))).toContain(
      'Row 6 lies further',
    );
  });

  test('blank and repeated names fall back on the number', () => {
    const { table } = after(
      project,
      ['nameRowsBy', { column: 'job' }],
      typed(0, 0, 'clerk'),
      typed(2, 0, ''),
    );
    expect(namedRows(table, [0, 1, 2, 3])).toBe('rows “clerk” (1), “clerk” (2), 3 and “judge”');
  });

  test('a long list of rows is a count', () => {
    expect(rowsText([0, 4], 2)).toBe('rows 1 and 5');
    expect(rowsText([0, 4, 7], 2)).toBe('3 rows');
  });
});

test.each(['gamma', 'poisson', 'negbin'])(
  'a %s model calls its response and exposure by their labels',
  (kind) => {
    const project = after(labelled, model(`${kind}(h ~ v + offset(log(w)))`));
    expect(textOf(shownBlocks(project, 'model'))).toContain('the rate of Height per unit of Body weight');
    expect(equationText(shownBlocks(project, 'equation')[0])).toMatch(/^fitted log\(mean Height\)/);
  },
);

test('a comparison is its own event', () => {
  const project = after(labelled, model('logistic(v > 3 ~ w)'));
  const switched = after(project, ['switchEvent', { id: 1 }]);
  const leftSide = (each) => equationText(shownBlocks(each, 'equation')[0]).split(' = ')[0];
  expect([project, switched].map(leftSide)).toEqual([
    'fitted logit(P(v > 3))',
    'fitted logit(P(not (v > 3)))',
  ]);
});

test('a coded factor keeps its ends in its term and equation, but not in its label', () => {
  const project = after(labelled, model('h ~ coded(w, 2, 4) + I(coded(w, 2, 4)^2)'));
  expect(termLabels(project)).toEqual(['Intercept', 'coded(Body weight)', 'coded(Body weight)²']);
  expect(tableRows(project, 'coefficients')[1].term).toBe('coded(w, 2, 4)');
  expect(equationText(shownBlocks(project, 'equation')[0])).toContain('coded(Body weight, 2, 4)');
});

test('a penalized model names its largest residual’s row', () => {
  const project = after(opened(csv([1, -1, -1, 1, 1, -3, -1, 1])), model('ridge(h ~ w, lambda = 0.001)'));
  expect(JSON.stringify(shownBlocks(project, 'checks'))).toMatch(
    /largest standardized residual[^"]* in row “minister”/,
  );
});
