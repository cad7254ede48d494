import { formatCell } from '../../../blocks/format';
import type { Fix, Notice } from '../../../notice/notice';
import { countText } from '../../../notice/phrases';
import { type Check, unremedied, verdictOn } from '../../../results/checks/check';
import { robustErrors } from '../../../results/checks/fixes';
import { otherKind } from '../../../results/checks/other-kind';
import type { Context } from '../../../results/result';
import { diagnosticsOf } from '../checks/diagnostics';
import { isOverdispersed, overdispersionOf, zerosOf } from '../checks/dispersion';
import type { GlmFit } from '../fit';
import { theta } from '../statistics';

const negativeBinomial = (fit: GlmFit, context: Context): Fix[] =>
  fit.problem.family.name === 'poisson' ? otherKind('negbin', 'the negative binomial', context) : [];

export const overdispersion: Check<GlmFit> = (fit, context) => {
  const judged = overdispersionOf(fit);
  if (!judged) return undefined;
  const [rows, model] = fit.family.response === 'count' ? ['counts', 'Poisson'] : ['shares', 'binomial'];
  const size = `the ${rows} have ${formatCell(judged.ratio, 'number', 3)} times the variance that a ${model} model allows`;
  return verdictOn({ ...judged, test: `${judged.test}’s test`, fault: 'overdispersion', size }, (cited) => {
    const found = `Overdispersion: ${size} ${cited}`;
    const fixes = negativeBinomial(fit, context);
    return context.standardErrors
      ? (unremedied(`${found}.`, fit, context) ?? {
          tone: 'info',
          message: `${found}. The robust errors allow for it; likelihood-ratio tests and AIC do not.`,
          fixes,
        })
      : {
          message: `${found}, so the standard errors and p-values are too small.`,
          fixes: [...fixes, ...robustErrors(diagnosticsOf(fit), context)],
        };
  });
};

export const zeros: Check<GlmFit> = (fit, context) => {
  const judged = zerosOf(fit);
  if (!judged) return undefined;
  const { observed, expected } = judged;
  const wanted = expected < 10 ? expected.toFixed(1) : countText(Math.round(expected));
  const size = `${fit.encoding.scale.label} is 0 in ${countText(observed)} of the rows, where the model expects ${wanted}`;
  return verdictOn({ ...judged, test: 'count of zeros', fault: 'too many zeros', size }, (cited) => ({
    message: `There are too many zeros ${cited}: ${size}. Some rows may have had no chance of a count, or a term may be missing.`,
    fixes: negativeBinomial(fit, context),
  }));
};

/** What must be read beside any test or interval of the fit. */
export function dispersionNotices(fit: GlmFit, context: Context): Notice[] {
  if (theta(fit) === Infinity)
    return [
      {
        code: 'theta-infinite',
        tone: 'info',
        message:
          'θ runs off to infinity: the counts vary no more than a Poisson model allows, so this fit is the Poisson fit.',
        fixes: otherKind('poisson', 'Poisson', context),
      },
    ];
  const verdict = isOverdispersed(fit) && overdispersion(fit, context);
  return verdict ? [{ ...verdict, code: 'overdispersed' }] : [];
}
