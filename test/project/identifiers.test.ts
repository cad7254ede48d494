import { expect, test } from 'vitest';
import { withLevels } from '../../core/table/levels';
import { factorColumn } from '../../core/table/table';
import { writeCells } from '../../core/table/write';

const CELLS = ['f', 'b', null, 'h', 'd', 'f'];

test('an identifier that is typed over takes its alphabetical place, and every other cell stays', () => {
  for (const row of CELLS.keys())
    for (const label of 'abcdefghi')
      expect(writeCells(factorColumn('id', CELLS), [row], factorColumn('', [label]))).toEqual(
        factorColumn('id', CELLS.with(row, label)),
      );
});

test('it comes last among levels that the user has ordered', () => {
  const ordered = withLevels(factorColumn('id', CELLS), ['h', 'b', 'f', 'd']);
  expect(writeCells(ordered, [1], factorColumn('', ['a']))).toEqual(
    withLevels(factorColumn('id', CELLS.with(1, 'a')), ['h', 'f', 'd', 'a']),
  );
});
