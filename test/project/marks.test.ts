import { expect, test } from 'vitest';
import { marks } from '../../core/design/marks';
import { specKey } from '../../core/model/key';
import { renameEverywhere } from '../../core/project/data/references';
import { projectSchema } from '../../core/project/project';
import { after } from '../support/projects';
import { sampleProject } from './sample-project';

/** The paths of the free texts under a schema that have no mark. */
function unmarked(schema, path) {
  const { type, shape, element, options, innerType, format } = schema.def;
  if (marks.get(schema) && type !== 'object') return [];
  if (type === 'string') return format ? [] : [path];
  if (shape) return Object.keys(shape).flatMap((key) => unmarked(shape[key], `${path}.${key}`));
  if (options) return options.flatMap((option) => unmarked(option, path));
  if (element ?? innerType) return unmarked(element ?? innerType, path);
  // Renaming cannot see into any other container.
  return ['number', 'boolean', 'enum', 'literal', 'custom', 'unknown'].includes(type) ? [] : [path];
}

const OF_THE_FILE = /^\.data\.(source|precedents|steps|settled|file\.sheet|missingCodes\.code)\b/;
const OF_A_NOTICE = /otices\.(code|message|fixes\.(label|command)|doubt\.chosen)$/;
const OF_A_CHART = /^\.editedCharts\.(address\.(result|block)|edits\.([xy]\.)?title|was\.(title|x|y))$/;
const PROSE = [
  '.name',
  '.models.name',
  '.models.foundBy',
  '.validation.newData.name',
  '.report.title',
  '.report.notes',
  '.report.credit',
  '.report.sections.id',
  ...['title', 'caption', 'comment', 'text', 'address.result', 'address.block'].map(
    (key) => `.report.items.${key}`,
  ),
];

test('every stored text is marked as a column, a formula or a level, or is known to be none', () => {
  const unknown = unmarked(projectSchema, '').filter(
    (path) =>
      !OF_THE_FILE.test(path) && !OF_A_NOTICE.test(path) && !OF_A_CHART.test(path) && !PROSE.includes(path),
  );
  expect(unknown).toEqual([]);
});

test('renaming every column leaves no old name, outside what speaks of the file', () => {
  const sample = sampleProject();
  const fixes = [{ label: 'Keep', command: 'changeKind', args: { column: 'g', kind: 'categorical' } }];
  const notices = [{ code: 'c', message: '', fixes, doubt: { chosen: '', isOpen: true, column: 'g' } }];
  const file = { ...sample.data.file, originals: [sample.prediction.rows] };
  const before = { ...sample, data: { ...sample.data, notices, file } };
  const names = before.table.columns.map(({ name }) => name);
  const renamed = names.reduce((project, name, k) => renameEverywhere(project, name, `new${k}`), before);
  const { source, steps, precedents, settled, ...data } = renamed.data;
  // A chart's axis is called x too.
  const editedCharts = renamed.editedCharts.map(({ edits, was, ...rest }) => [
    rest,
    Object.values(edits),
    Object.values(was),
  ]);
  expect(JSON.stringify({ ...renamed, data, editedCharts })).not.toMatch(
    new RegExp(`\\b(${names.join('|')})\\b`),
  );
  expect({ source, steps, precedents, settled }).toEqual({
    source: before.data.source,
    steps: before.data.steps,
    settled: before.data.settled,
    precedents: before.data.precedents,
  });
  expect(renamed.report.sections).toBe(before.report.sections);
});

test('deleting columns drops the records that belong to them, and no others', () => {
  const { data, prediction } = after(sampleProject(), ['deleteColumns', { columns: ['g', 'day'] }]);
  expect(data).toMatchObject({ filters: [], sort: undefined, edited: [{ column: 'x' }] });
  expect(prediction.profile).toEqual([{ column: 'x', value: 2.5 }]);
});

test('a setting that is added to specs makes another model', () => {
  const formula = 'y ~ x';
  expect(specKey({ formula, later: 'g' })).not.toBe(specKey({ formula }));
  expect(specKey({ formula, later: undefined })).toBe(specKey({ formula: 'y~x' }));
});
