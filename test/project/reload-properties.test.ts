import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addColumn } from '../../core/project/data/add-column';
import { allRows } from '../../core/table/rows';
import { contents } from '../import/support';
import { after } from '../support/projects';
import { excludedRows, opened, reloadOf, typed } from '../support/reloading';

/** Distinct for distinct `k`, and in no order. */
const measured = (k) => ((k * 7919) % 10007) + 0.5;

/** A record's cells. The last column is the one that is edited, and `isSure` files must lose no record that they keep. */
const FILES = {
  'an id': { header: 'id,g,h,y', cells: (k) => [`R${(k * 31) % 1009}`, k % 2, k % 3, k % 5], isSure: true },
  'measurements alone': {
    header: 'u,x,g,y',
    cells: (k) => [measured(k), measured(3 * k + 1), k % 3, measured(5 * k + 2)],
    isSure: true,
  },
  'a renumbered counter': {
    header: 'id,x,g,y',
    cells: (k) => [0, measured(k), k % 3, measured(5 * k + 2)],
    isCounted: true,
  },
  'twin records': {
    hasTwins: true,
    header: 'u,x,g,y',
    cells: (k) => [0, 1, 2, 3].map((c) => measured((c + 1) * (k % 7 === 3 ? k - 2 : k) + c)),
  },
};

const place = fc.nat(999);
const change = fc.tuple(fc.constantFrom('insert', 'delete', 'move', 'correct', 'reverse'), place, place);
const work = fc.tuple(fc.constantFrom('edit', 'exclude', 'delete'), place);

function changed(records, changes, cells) {
  const corrected = new Set();
  return changes.reduce((now, [kind, first, second], step) => {
    const at = first % now.length;
    if (kind === 'insert') return now.toSpliced(at, 0, { k: 7 * (20 + step), cells: cells(7 * (20 + step)) });
    if (kind === 'delete') return now.toSpliced(at, 1);
    if (kind === 'move') return now.toSpliced(at, 1).toSpliced(second % now.length, 0, now[at]);
    if (kind === 'reverse') return now.toReversed();
    if (corrected.has(now[at].k)) return now;
    corrected.add(now[at].k);
    return now.with(at, { ...now[at], cells: now[at].cells.with(1 + (second % 3), 20000.5 + step) });
  }, records);
}

test.each(Object.entries(FILES))(
  'with %s, work is on its own record or is reported',
  (_, { header, cells, isSure, isCounted, hasTwins }) => {
    const textOf = (records) =>
      [
        header,
        ...records.map((record, row) => (isCounted ? record.cells.with(0, row + 1) : record.cells)),
      ].join('\n');
    const holds = (count, changes, works) => {
      const records = Array.from({ length: count }, (_, k) => ({ k, cells: cells(k) }));
      const chosen = (kind) => [
        ...new Set(works.filter(([each]) => each === kind).map(([, at]) => at % count)),
      ];
      const [edits, exclusions, deletions] = ['edit', 'exclude', 'delete'].map(chosen);
      // The saved column is no part of the file, so it shows which record each row's work came from.
      const project = after(
        addColumn(opened(textOf(records)), 'k', allRows(count), allRows(count)),
        ...edits.map((k) => typed(k, 3, `${30000 + k}`)),
        ['excludeRows', { rows: exclusions }],
        ['deleteRows', { rows: deletions }],
      );
      // A twin that moves to where its twin was leaves no trace in the file.
      const fresh = changed(
        records,
        changes.filter(([kind]) => !hasTwins || kind !== 'move'),
        cells,
      );
      const { review, result } = reloadOf(project, textOf(fresh));

      const before = contents(project.table).k;
      const reported = (review?.losses ?? []).filter(({ row }) => row).map(({ row }) => before[row - 1]);
      const { k: carried, y } = contents(result.table);
      const shown = Array.from(result.table.rowIds, (id) => fresh[id]);
      shown.forEach(({ k, cells }, row) => {
        const isCarried = carried[row] !== null;
        if (isCarried) expect(carried[row]).toBe(k);
        expect(y[row]).toBe(isCarried && edits.includes(k) ? 30000 + k : cells[3]);
        expect(excludedRows(result).includes(row)).toBe(isCarried && exclusions.includes(k));
        const isAsked = review?.questions.some((question) => before[question.row - 1] === k) ?? false;
        expect(isAsked).toBe(isCarried && edits.includes(k) && cells[3] !== records[k].cells[3]);
        if (isSure) expect(isCarried).toBe(k < count);
      });
      expect(reported).toEqual(before.filter((k) => !carried.includes(k)));
      expect(deletions).toEqual(
        expect.arrayContaining(fresh.filter((record) => !shown.includes(record)).map(({ k }) => k)),
      );
      const returned = shown.filter(({ k }) => deletions.includes(k));
      expect((review?.lossCount ?? 0) - reported.length).toBeGreaterThanOrEqual(returned.length);
    };
    fc.assert(
      fc.property(
        fc.integer({ min: 12, max: 40 }),
        fc.array(change, { maxLength: 6 }),
        fc.array(work, { maxLength: 8 }),
        holds,
      ),
      { seed: 11, numRuns: 150 },
    );
  },
);
