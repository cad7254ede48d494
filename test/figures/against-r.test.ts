import { describe, expect, test } from 'vitest';
import reference from '../reference/figures.json';
import { series } from '../support/data';
import { digest, figuresIn, isQuoted } from './figures';
import { projectFor, said, shown, withRowsToPredict, withSecondFile } from './surface';

const { csv, newCsv, subjects } = reference;

/** Fewer where R or the product finds a figure by iteration: Tukey's quantile, and the best power with its limits. */
const DIGITS = { pairs: 5, 'pair-intervals': 5, boxcox: 4, boxcox_profile: 4 };

function disagreements(blocks, figures) {
  return Object.entries(figures).flatMap(([id, columns]) =>
    Object.entries(columns).flatMap(([key, inR]) => {
      const ours = digest(figuresIn(blocks, id, key));
      const tolerance = 10 ** -(DIGITS[id] ?? 7);
      const agrees = (value, i) => Math.abs(ours[i] - value) <= tolerance * (Math.abs(value) + 1e-4);
      const isSame = inR.length > 0 && ours.length === inR.length && inR.every(agrees);
      return isSame ? [] : [`${id} ${key}: ${ours.join(' ')}, but R has ${inR.join(' ')}`];
    }),
  );
}

/** As in sizes.R. */
function waves(count) {
  const lines = series(count, (k) => {
    const x = 5 + 4 * Math.sin(k + 1);
    return [x, 20 + x + 0.1 * x * x + 3 * Math.sin((k + 1) ** 2) ** 3, k % 4].join();
  });
  return ['x,y,fold', ...lines].join('\n');
}

const nameOf = ({ count, formulas, weighted, method, errors }) =>
  [formulas[0], count && `${count} rows`, weighted && 'weighted', method, errors].filter(Boolean).join(', ');

for (const [subject, cases] of Object.entries(subjects))
  for (const { figures = {}, quoted = {}, ...settings } of cases)
    describe(`${subject}: ${nameOf(settings)}`, () => {
      const project = () =>
        withRowsToPredict(
          withSecondFile(projectFor(settings.count ? waves(settings.count) : csv, settings), newCsv),
          newCsv,
        );

      test.each(Object.keys(figures))('%s', (view) => {
        const faults = disagreements(shown(project(), view), figures[view]);
        expect(faults, faults.join('\n')).toEqual([]);
      });

      test.each(Object.keys(quoted))('%s, in words', (view) => {
        const text = said(project(), view);
        expect(
          quoted[view].filter((figure) => !isQuoted(text, figure)),
          text,
        ).toEqual([]);
      });
    });
