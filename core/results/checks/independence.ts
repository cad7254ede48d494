import { formatCell } from '../../blocks/format';
import { isClustered, isNeweyWest } from '../../design/spec';
import { columnOf } from '../../formula/edit/variable';
import type { Diagnostics } from '../../infer/checks/diagnostics';
import {
  bendBehindLikeness,
  type Independence,
  isSortedByResponse,
  neighbourScore,
} from '../../infer/checks/neighbours';
import { noticeRows } from '../../notice/phrases';
import { repeatedRows, repeatText } from '../../table/timeline';
import { errorsLabel } from '../errors';
import type { Context } from '../result';
import { groupingFixes } from '../time';
import { passed, type Verdict, unremedied, verdictOn } from './check';
import { curveFixes } from './curve-fixes';
import { clustering } from './fixes';
import { holdsOwnLag, OWN_LAG_BIAS, timeFixes } from './time-fixes';

export function independenceVerdict(
  diagnostics: Diagnostics,
  { correlation, isStrong, alternates, ...judged }: Independence,
  test: string,
  context: Context,
): Verdict {
  const { fit } = diagnostics;
  const correlationText = formatCell(correlation, 'number', 2);
  const evidence = {
    test,
    ...judged,
    fault: 'neighbouring rows being alike',
    size: `neighbouring residuals correlate by ${correlationText}`,
  };
  if (alternates)
    return {
      tone: 'info',
      message: `Neighbouring residuals ${isStrong ? 'tend to alternate in sign' : 'are a little less alike than chance explains'}: they correlate by ${correlationText} (${evidence.test}).${fit.plan.clock ? '' : ' That matters only if the order has a meaning.'}`,
    };
  const hasOwnLag = holdsOwnLag(fit, context.data.table);
  const { clock } = fit.plan;
  const verdict = verdictOn(evidence, (cited) => {
    const found = `${clock ? `Rows that are neighbours in ${clock.time.name}` : 'Neighbouring rows'} have ${isStrong ? '' : 'somewhat '}similar residuals ${cited}: they correlate by ${correlationText}.`;
    const errors = context.standardErrors;
    const fixes = timeFixes(fit, context);
    if (hasOwnLag) return { message: `${found} ${OWN_LAG_BIAS}`, fixes };
    const lacking = unremedied(found, fit, context);
    if (lacking) return lacking;
    if (isClustered(errors))
      return {
        tone: 'info',
        message: `${found} The standard errors, ${errorsLabel(errors)}, allow for that within each cluster.`,
      };
    if (isNeweyWest(errors))
      return {
        tone: 'info',
        message: `${found} The Newey-West errors allow for that, though a model that used it would predict better.`,
        fixes,
      };
    const bent = bendBehindLikeness(diagnostics);
    if (bent)
      return {
        message: `${found} They bend against ${bent.label}, which accounts for that: a curve is missing.`,
        fixes: curveFixes(fit, context, columnOf(bent.expression)),
      };
    const consequence = clock
      ? 'Standard errors are likely too small, and a trend, a season or a lag may be missing.'
      : 'If the rows come in groups or in time order, standard errors are likely too small; if they are only sorted, a term may be missing.';
    return {
      message: `${found} ${consequence}`,
      fixes: [...(context.takesErrors ? clustering(diagnostics, context) : []), ...fixes],
    };
  });
  if (verdict?.tone !== 'good') return verdict;
  const repeated = clock ? repeatedRows(clock, fit.rows) : undefined;
  if (clock && repeated?.length)
    return {
      tone: 'info',
      message: `Whether rows are alike over time cannot be judged: that needs one row for each time, but ${repeatText(clock, repeated)}.`,
      rows: noticeRows(repeated),
      fixes: groupingFixes(context.data.table, clock),
    };
  if (!hasOwnLag) return verdict;
  return passed(`${verdict.message} With a lag of the response among the terms, this test can miss it.`);
}

/** For a kind that has no test of its own. */
export const neighboursVerdict = (diagnostics: Diagnostics, context: Context): Verdict =>
  isSortedByResponse(diagnostics.fit)
    ? undefined
    : independenceVerdict(diagnostics, neighbourScore(diagnostics), 'score test', context);
