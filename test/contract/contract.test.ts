import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { estimatorOf } from '../../core/estimators/fit-model';
import { ESTIMATORS } from '../../core/estimators/registry';
import { BACK_TRANSFORMS } from '../../core/model/method';
import { refitPredictions } from '../../core/model/own-predictions';
import { attempt, InputError } from '../../core/notice/notice';
import { applyCommand } from '../../core/project/commands';
import { record, redo, startHistory, undo } from '../../core/project/history';
import { fitOf } from '../../core/project/results';
import { resultsFor } from '../../core/report/results';
import { eachFold, foldsFor, splitOf } from '../../core/resample/folds';
import { withColumn } from '../../core/table/edit';
import { columnNamed, columnNames, factorColumn, numberColumn } from '../../core/table/table';
import { exportReport } from '../../electron/export/export-report';
import { tableRows } from '../support/blocks';
import { after, NOON, projectOf, reopened } from '../support/projects';
import type { Entry } from './entry';

const modules = import.meta.glob<Entry>('./kinds/*.ts', { eager: true, import: 'default' });
const entries = Object.entries(modules).map(([path, entry]) => ({ name: basename(path, '.ts'), ...entry }));

const folder = mkdtempSync(join(tmpdir(), 'fitbench-contract-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('every kind of model has an entry', () => {
  expect(entries.map(({ name }) => name).sort()).toEqual(ESTIMATORS.map(({ name }) => name).sort());
});

const figures = (project, key = 'estimate') => tableRows(project, 'coefficients').map((row) => row[key]);

function gathered(blocks) {
  const values = [];
  blocks((block) => values.push(...block));
  return values;
}

/** All that can be shown, by result. Only those that are not the kind's own may refuse it. */
function everyResult(project) {
  const [model] = project.models;
  const own = estimatorOf(fitOf(project, model).plan).results.map(({ id }) => id);
  const results = resultsFor(project, model).filter(({ appliesTo }) => appliesTo?.(project) !== false);
  return results.map(({ id, blocks, more, controls, tables = {} }) => {
    const make = (maker, medium) => {
      const made = attempt(() => maker?.(project, { medium, model }) ?? []);
      if (made instanceof InputError && own.includes(id) && medium !== 'tables') throw made;
      return made instanceof InputError ? made.message : made;
    };
    const inWindow = [blocks, more, controls].map((maker) => make(maker, 'window'));
    const inTables = Object.values(tables).map((maker) => make(maker, 'tables'));
    return { id, made: [...inWindow, make(blocks, 'report'), ...inTables] };
  });
}

/** Every record under `value` that passes the test. */
function recordsIn(value, isWanted) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  return isWanted(value) ? [value] : Object.values(value).flatMap((part) => recordsIn(part, isWanted));
}

/** The same column with the last row's value replaced by a different one that it holds. */
function withLastChanged(column) {
  const isFactor = column.kind === 'categorical';
  const values = isFactor ? Array.from(column.codes, (code) => column.levels[code]) : [...column.values];
  const changed = values.with(
    -1,
    values.find((value) => value !== values.at(-1)),
  );
  return isFactor ? factorColumn(column.name, changed) : numberColumn(column.name, changed);
}

const cases = entries.flatMap((entry) =>
  entry.cases.map((each) => [each.spec.formula, { ...entry, ...each }]),
);

describe.each(cases)('%s', (_, { name, data, response, factor, digits, spec, coefficients }) => {
  const project = projectOf(data, [spec]);
  const fit = fitOf(project, project.models[0]);
  const near = (values) =>
    Array.from(values, (value: number) =>
      Number.isFinite(value) ? expect.closeTo(value, digits - Math.log10(Math.abs(value) + 1e-3)) : value,
    );

  test('agrees with R', () => {
    expect(estimatorOf(fit.plan).name).toBe(name);
    expect(coefficients).toHaveProperty('estimate');
    for (const [key, values] of Object.entries(coefficients))
      expect(figures(project, key), key).toEqual(near(values));
  });

  test.each(BACK_TRANSFORMS)('its exact shortcuts give what real refits do (%s)', (method) => {
    const predicted = near(fit.predict(fit, method));
    expect([...fit.refit(fit.rows).predict(fit, method)]).toEqual(predicted);
    if (fit.predictOwnRows) expect(gathered(fit.predictOwnRows(method))).toEqual(predicted);

    const oneOut = fit.leaveOneOut?.(method);
    const without = (row) => ({
      training: fit.rows.filter((other) => other !== row),
      testing: Uint32Array.of(row),
    });
    if (oneOut?.isExact)
      expect(gathered(oneOut.blocks())).toEqual(
        near(Array.from(fit.rows, (row) => refitPredictions(fit, without(row), method)[0])),
      );

    const folds = foldsFor(fit.rows, { method: 'random', count: 4, repeats: 1, seed: 1 });
    const foldsOut = fit.leaveFoldsOut?.(folds, method);
    if (!foldsOut?.isExact) return;
    const predictionOf = foldsOut.forRepeat(0);
    for (const fold of eachFold(folds, 0)) {
      const split = splitOf(folds, fold.fold);
      const refitted = refitPredictions(fit, split, method);
      const shortcut = predictionOf(fold);
      expect([...shortcut.predicted()]).toEqual(near(refitted));
      const sums = shortcut.sums?.();
      if (!sums) continue;
      const yOf = (rows) => [...evaluate(fit.encoding.scale.base, fit.table, rows)];
      const total = (values) => values.reduce((a, b) => a + b);
      const centre = total(yOf(split.training)) / split.training.length;
      const y = yOf(split.testing);
      expect([sums.count, sums.squared, sums.baseline]).toEqual(
        near([
          y.length,
          total(y.map((value, i) => (value - refitted[i]) ** 2)),
          total(y.map((value) => (value - centre) ** 2)),
        ]),
      );
    }
  });

  test('is the same once saved and reopened', () => {
    expect(reopened(project).models).toEqual(project.models);
    expect(figures(reopened(project))).toEqual(figures(project));
  });

  test('is the same once its columns and a level are renamed', () => {
    const [from] = columnNamed(project.table, factor).levels;
    const renamed = after(
      project,
      ['renameLevels', { column: factor, renames: [{ from, to: 'zz "new"' }] }],
      ...columnNames(project.table).map((column) => ['renameColumn', { column, to: `new ${column}` }]),
    );
    expect(figures(renamed)).toEqual(near(figures(project)));
  });

  test('follows an edit, its undoing and its redoing', () => {
    const edited = after(project, ['excludeRows', { rows: [0] }]);
    const undone = undo(record(startHistory(project), 'Exclude', edited));
    expect(figures(edited)).not.toEqual(figures(project));
    expect(figures(undone.present.project)).toEqual(figures(project));
    expect(figures(redo(undone).present.project)).toEqual(figures(edited));
  });

  test('shows nothing that depends on a sealed response', () => {
    const seal = ['sealHoldOut', { rule: { method: 'last', share: 0.2 }, responses: [response], at: NOON }];
    const table = withColumn(project.table, withLastChanged(columnNamed(project.table, response)));
    // A cloud of points is known by a serial number.
    const shown = (each) =>
      JSON.stringify(everyResult(after(each, seal)), (key, value) => (key === 'cloud' ? undefined : value));
    expect(figures({ ...project, table })).not.toEqual(figures(project));
    expect(shown({ ...project, table })).toBe(shown(project));
  });

  test('its R script gives the same coefficients in R', async () => {
    const path = join(folder, 'script.R');
    await exportReport(project, path);
    const keys = ['estimate', 'std_error', 'p'].filter((key) => key in coefficients);
    const print = (key) => `cat("\\n@", sprintf("%.17g", model_1$kind$coefficients(fit_1)$${key}))`;
    appendFileSync(path, `\n${keys.map(print).join('\n')}\n`);
    const output = execFileSync('Rscript', [path], { encoding: 'utf8', stdio: 'pipe' });
    const printed = output.split('\n@ ').slice(1);
    expect(keys.map((key) => figures(project, key))).toEqual(
      printed.map((line) => near(line.split(' ').map(Number))),
    );
  });

  test('every result can be sent to the window, and every control and fix works', () => {
    const results = structuredClone(everyResult(project));
    const fixes = recordsIn(results, (each) => 'command' in each && 'args' in each);
    const distinct = new Map(fixes.map((fix) => [JSON.stringify([fix.command, fix.args]), fix]));
    expect(distinct.size).toBeGreaterThan(0);
    for (const [text, { command, args }] of distinct)
      expect(() => {
        const next = applyCommand(project, command, args);
        for (const model of next.models) fitOf(next, model);
      }, text).not.toThrow();
  });
});
