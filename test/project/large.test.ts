import fc from 'fast-check';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cellText } from '../../core/table/cell-text';
import { sortLevels } from '../../core/table/level-order';
import { addLevels } from '../../core/table/levels';
import { readProjectFile, writeProjectFile } from '../../electron/engine/project-file';
import { dataOf, series } from '../support/data';
import { projectOf } from '../support/projects';

test('new levels go where sorting them all would put them, and every cell keeps its text', () => {
  const label = fc.string({ unit: fc.constantFrom(...'aAb19.-'), minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.array(label, { minLength: 1 }), fc.array(label), (cells, labels) => {
      const column = addLevels(dataOf({ cells }).table.columns[0], labels);
      expect(column.levels).toEqual(sortLevels(new Set([...cells, ...labels])));
      expect(cells.map((_, row) => cellText(column, row))).toEqual(cells);
    }),
    { seed: 1 },
  );
});

test('levels are sorted as comparing each pair would sort them', () => {
  const unit = fc.constantFrom(...'aAbZ019.-eÿŸéЖж😀', 'a long shared piece ', '1e400');
  const labels = fc.uniqueArray(fc.string({ unit, maxLength: 5 }), { size: 'medium' });
  const value = (text) => (text.trim() && Number(text) < Infinity ? Number(text) : Infinity);
  const order = (a, b) => Number(a > b) - Number(a < b);
  const byRule = (a, b) =>
    order(value(a), value(b)) || order(a.toLowerCase(), b.toLowerCase()) || order(a, b);
  const isBinary = (text) => /^0b/i.test(text);
  fc.assert(
    fc.property(labels, fc.constantFrom('', 'ID-'), (some, start) => {
      const all = some.map((text) => start + text).filter((text) => !isBinary(text));
      expect(sortLevels(all)).toEqual(all.toSorted(byRule));
    }),
    { seed: 2, numRuns: 300 },
  );
});

test('a wide table comes back whole', async () => {
  const columns = series(250, (j) => [
    `c${j}`,
    series(7, (i) => (j % 3 ? Math.sin(i * j) : `L${(i * j) % 4}`)),
  ]);
  const project = projectOf(Object.fromEntries(columns));
  const path = join(mkdtempSync(join(tmpdir(), 'fitbench-')), 'wide.fitbench');
  await writeProjectFile(path, project);
  expect((await readProjectFile(path)).table).toEqual(project.table);
});
