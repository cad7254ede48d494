import { describe, expect, test } from 'vitest';
import reference from '../reference/figures.json';
import { digest, figuresIn } from './figures';
import { projectFor, shown, withRowsToPredict, withSecondFile } from './surface';

const { csv, newCsv, ...subjects } = reference;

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

const nameOf = ({ formulas, weighted, method, errors }) =>
  [formulas[0], weighted && 'weighted', method, errors].filter(Boolean).join(', ');

for (const [subject, cases] of Object.entries(subjects))
  for (const { figures, ...settings } of cases)
    describe(`${subject}: ${nameOf(settings)}`, () => {
      test.each(Object.keys(figures))('%s', (view) => {
        const project = withRowsToPredict(withSecondFile(projectFor(csv, settings), newCsv), newCsv);
        const faults = disagreements(shown(project, view), figures[view]);
        expect(faults, faults.join('\n')).toEqual([]);
      });
    });
