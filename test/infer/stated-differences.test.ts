import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentenceText } from '../../core/blocks/block';
import { linearValues } from '../../core/linear/along-rows';
import { fitOf } from '../../core/project/results';
import { cellText } from '../../core/table/cell-text';
import { allRows } from '../../core/table/rows';
import { columnsOf, projectFor, randomModels, tableOf } from './random-models';
import { headline, meaningsTable } from '../support/results';

const CLAIM =
  /^(?<where>.*), (?!\d+\))\S+ is (?<size>[\d.e−]+)(?<percent>%)? (?<way>higher|lower)(?: \(so y is \w+\))? (?:with each rise of (?<rise>[\d.e−]+) in (?<number>\w+)(?![\w(/^²])|with each 1% rise in (?<grown>\w+)|for (?<factor>\w+) (?<level>\w+) than for (?<base>the average|\w+))/;
const LEVELS = { g: ['p', 'q', 'r'], h: ['u', 'v'], dose: [1, 2, 5], high: ['old', 'young'] };
const numberOf = (text) => Number(text.replaceAll('−', '-'));

/** The mean fitted value of some records. A computed column that they lack follows its inputs. */
function meanAt(fit, records) {
  const { fitted } = linearValues(fit.coefficients, {
    table: tableOf(columnsOf(records)),
    rows: allRows(records.length),
  });
  return fitted.reduce((sum, value) => sum + value) / fitted.length;
}

/** The difference that a sentence speaks of, starting from any record. */
function differenceFor(fit, start, { where, rise, number, grown, factor, level, base }) {
  const at = { ...start };
  for (const [, name, value] of where.matchAll(/\b(g|h|dose|high) (\w+)/g))
    if (value !== 'and') at[name] = name === 'dose' ? Number(value) : value;
  for (const [, name, value] of where.matchAll(/(\w+) = ([\d.e−]+)/g)) at[name] = numberOf(value);
  const across = (records, name) =>
    records.flatMap((each) => LEVELS[name].map((to) => ({ ...each, [name]: to })));
  const averaged = /levels of (.*)/.exec(where)?.[1].split(/, | and /) ?? [];
  const from = averaged.reduce(across, [at]);
  const set = (name, value) => from.map((record) => ({ ...record, [name]: value }));
  if (number) return meanAt(fit, set(number, at[number] + numberOf(rise))) - meanAt(fit, from);
  if (grown) return meanAt(fit, set(grown, 1.01 * at[grown])) - meanAt(fit, from);
  const stored = (text) => LEVELS[factor].find((each) => String(each) === text);
  const lower = base === 'the average' ? across(from, factor) : set(factor, stored(base));
  return meanAt(fit, set(factor, stored(level))) - meanAt(fit, lower);
}

test('every stated rise or difference is that between two predictions', () => {
  let checked = 0;
  fc.assert(
    fc.property(randomModels, (drawn) => {
      const { project, model, rows } = projectFor(drawn);
      const fit = fitOf(project, model);
      const { fitted } = linearValues(fit.coefficients, fit);
      const range = Math.max(...fitted) - Math.min(...fitted);
      const sentences = [
        ...meaningsTable(project, model).rows.map(({ meaning }) => meaning),
        sentenceText(headline(project, model)),
      ];
      for (const text of sentences) {
        const claim = CLAIM.exec(text)?.groups;
        if (!claim || /b > 0/.test(text)) continue;
        const stated = numberOf(claim.size) * (claim.way === 'higher' ? 1 : -1);
        // Only a computed column that the sentence names may be set by hand.
        const named = project.table.columns.filter(
          ({ name, formula }) => formula && new RegExp(`\\b${name}\\b`).test(text),
        );
        for (const row of [0, 41]) {
          const given = named.map((column) => [column.name, column.values?.[row] ?? cellText(column, row)]);
          const change = differenceFor(fit, { ...rows[row], ...Object.fromEntries(given) }, claim);
          const perLog = drawn.formula.startsWith('log10') ? Math.LN10 : 1;
          const found = claim.percent ? 100 * Math.expm1(perLog * change) : change;
          // A point such as a mean is itself rounded.
          const slack = claim.where.includes(' = ') ? 1e-3 * range * (claim.percent ? 100 * perLog : 1) : 0;
          const allowed = (claim.percent ? 5e-3 : 5e-4) * Math.abs(stated) + slack;
          expect(Math.abs(found - stated), `${text} Found ${found}.`).toBeLessThanOrEqual(allowed);
          checked++;
        }
      }
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(checked).toBeGreaterThan(400);
});
