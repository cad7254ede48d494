import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linearValues } from '../../core/linear/along-rows';
import { cellText } from '../../core/table/cell-text';
import { allRows } from '../../core/table/rows';
import { columnsOf, inColumns, kindsWith, projectFor, randomModels, runsFor, tableOf } from './random-models';
import { textOf } from '../support/blocks';
import { meaningsTable, summaryBlocks } from '../support/results';

const CLAIM = new RegExp(
  String.raw`^(?<where>.*), (?!\d+\))(?:the odds of event = 1|probit\(P\(event = 1\)\)|count per unit of a|\S+) (?:is|are) ` +
    String.raw`(?<size>[\d.e−]+)(?<percent>%)? (?<way>higher|lower)(?: \(so y is \w+\))? ` +
    String.raw`(?:with each rise of (?<rise>[\d.e−]+) in (?<number>\w+)(?![\w(/^²])|with each 1% rise in (?<grown>\w+)` +
    String.raw`|with each (?<period>year) that passes in day|for m (?<gap>missing) than for m at its mean` +
    String.raw`|for (?<factor>\w+|quarter\(day\)) (?<level>\w+) than for (?<base>the average|\w+))`,
);
const LEVELS = {
  g: ['p', 'q', 'r'],
  h: ['u', 'v'],
  dose: [1, 2, 5],
  high: ['old', 'young'],
  lumped: ['big', 'mid', 'Other'],
};
const DAY_MS = 86_400_000;
const numberOf = (text) => Number(text.replaceAll('−', '-'));

/** The mean fitted value of some records. A computed column that they lack follows its inputs. */
function meanAt(fit, records) {
  const given = records.map((record) => ({
    ...record,
    ...{ 'lag(w)': record.wBefore, 'diff(v)': record.vRise, shop: record.lumped.replace('Other', 'rare7') },
  }));
  const { fitted } = fit.linear({ table: tableOf(columnsOf(given)), rows: allRows(records.length) });
  return fitted.reduce((sum, value) => sum + value) / fitted.length;
}

const withoutOffset = (fit) => ({ ...fit, linear: (data) => linearValues(fit.coefficients, data) });

/** The difference that a sentence speaks of, starting from any record. */
function differenceFor(fit, start, { where, rise, number, grown, period, gap, factor, level, base }, rows) {
  const at = { ...start };
  for (const [, name, value] of where.matchAll(/\b(g|h|dose|high|lumped) (\w+)/g))
    if (value !== 'and') at[name] = name === 'dose' ? Number(value) : value;
  for (const [, name, value] of where.matchAll(/(\w+) = ([\d.e−]+)/g)) at[name] = numberOf(value);
  const day = /day = ([\d-]{10})/.exec(where);
  if (day) at.day = Date.parse(day[1]) / DAY_MS;
  const across = (records, name) =>
    records.flatMap((each) => LEVELS[name].map((to) => ({ ...each, [name]: to })));
  const averaged = /levels of (.*)/.exec(where)?.[1].split(/, | and /) ?? [];
  const from = averaged.reduce(across, [at]);
  const set = (name, value) => from.map((record) => ({ ...record, [name]: value }));
  if (number) return meanAt(fit, set(number, at[number] + numberOf(rise))) - meanAt(fit, from);
  if (grown) return meanAt(fit, set(grown, 1.01 * at[grown])) - meanAt(fit, from);
  if (period) return meanAt(fit, set('day', at.day + 365.25)) - meanAt(fit, from);
  if (gap) {
    const known = Array.from(fit.rows, (row) => rows[row].m).filter(Number.isFinite);
    return (
      meanAt(fit, set('m', NaN)) - meanAt(fit, set('m', known.reduce((sum, m) => sum + m) / known.length))
    );
  }
  // The sum of the steps at the turns of the quarters, which leaves out any trend.
  const stepAt = (day) => meanAt(fit, set('day', day)) - meanAt(fit, set('day', day - 1e-7));
  const inQuarter = (name) =>
    [3, 6, 9].slice(0, name[1] - 1).reduce((sum, month) => sum + stepAt(Date.UTC(2021, month) / DAY_MS), 0);
  if (factor === 'quarter(day)') return inQuarter(level) - inQuarter(base);
  const stored = (text) => LEVELS[factor].find((each) => String(each) === text);
  const lower = base === 'the average' ? across(from, factor) : set(factor, stored(base));
  return meanAt(fit, set(factor, stored(level))) - meanAt(fit, lower);
}

test.each(kindsWith('meanings'))(
  'every stated rise or difference is that between two predictions: %s',
  (kind) => {
    let checked = 0;
    fc.assert(
      fc.property(randomModels(kind), (drawn) => {
        const { project, model, fit, rows } = projectFor(drawn);
        const { fitted } = fit.linear(fit);
        const range = Math.max(...fitted) - Math.min(...fitted);
        const sentences = [
          ...meaningsTable(project, model).rows.map(({ meaning }) => meaning),
          textOf(summaryBlocks(project, model).filter(({ type }) => type === 'sentence')),
        ].map(inColumns);
        for (const text of sentences) {
          const claim = CLAIM.exec(text)?.groups;
          if (!claim || /b > 0/.test(text)) continue;
          const stated = numberOf(claim.size) * (claim.way === 'higher' ? 1 : -1);
          // Only a computed column that the sentence names may be set by hand.
          const named = project.table.columns.filter(
            ({ name, formula }) => formula && new RegExp(`\\b${name}\\b`).test(text),
          );
          for (const row of [1, 41]) {
            const given = named.map((column) => [column.name, column.values?.[row] ?? cellText(column, row)]);
            const change = differenceFor(
              /offset aside|per unit of/.test(text) ? withoutOffset(fit) : fit,
              { ...rows[row], ...Object.fromEntries(given) },
              claim,
              rows,
            );
            const perLog = /log10\(y\)/.test(drawn.formula) ? Math.LN10 : 1;
            const found = claim.percent ? 100 * Math.expm1(perLog * change) : change;
            // A point such as a mean is itself rounded.
            const slack = claim.where.includes(' = ') ? 1e-3 * range * (claim.percent ? 100 * perLog : 1) : 0;
            const allowed = (claim.percent ? 5e-3 : 5e-4) * Math.abs(stated) + slack;
            expect(Math.abs(found - stated), `${drawn.formula}: ${text} Found ${found}.`).toBeLessThanOrEqual(
              allowed,
            );
            checked++;
          }
        }
      }),
      { seed: 1, numRuns: runsFor(kind) },
    );
    expect(checked).toBeGreaterThan(kind === 'lm' ? 500 : runsFor(kind));
  },
);

const drawn = (formula, seed = 1) =>
  projectFor({ seed, formula, coding: 'treatment', reference: 'p', digits: 4 });
const meaningsOf = ({ project, model }) =>
  meaningsTable(project, model)
    .rows.map(({ meaning }) => meaning)
    .join(' ');

test('a sentence says that a slope is per year, and that a season’s difference leaves out the trend', () => {
  expect(meaningsOf(drawn('y ~ day * h'))).toContain('The slope of y against day, per year, is');
  expect(meaningsOf(drawn('y ~ day + quarter(day)'))).toContain('Leaving the trend in day aside, y is');
  expect(meaningsOf(drawn('y ~ a + quarter(day)'))).not.toContain('trend');
});

test('a bent line beside steps has a summary, which states no slopes', () => {
  const { project, model } = drawn('y ~ year(day) + day + hinge(day, "2022-01-01")');
  expect(textOf(summaryBlocks(project, model))).not.toMatch(/slope/);
});
