import { noticeBlocks, type TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import type { EncodedTerm } from '../../../design/encoding';
import { overallTest, relativesOf, termsBefore, type WaldTest, waldTest } from '../../../infer/wald';
import { hypothesisDf } from '../../../linear/hypothesis';
import { covarianceFor } from '../../../model/fit';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { termsVerdict } from '../../../results/terms-verdict';
import { DF_COLUMN } from '../../../results/test-columns';
import { checkpoint } from '../../../runtime/host';
import { remember } from '../../../runtime/remember';
import type { RobustFit } from '../fit';
import { zeroScaleNotices } from './notices';

/** Type II, as car's `Anova` of an `rlm`. */
const termTests = (fit: RobustFit): (WaldTest & { term: EncodedTerm; df: number })[] =>
  remember(termTests, [fit], () =>
    fit.encoding.terms.map((term) => {
      checkpoint();
      const hypothesis = termsBefore(fit, [term], relativesOf(fit.encoding, term));
      return { ...waldTest(fit, hypothesis, covarianceFor(fit)), term, df: hypothesisDf(hypothesis) };
    }),
  );

const testsTable = (fit: RobustFit, { modelId: model }: Context): TableBlock => ({
  type: 'table',
  id: 'anova',
  title: 'Tests of the terms, type II',
  columns: [
    textColumn('label', 'Term'),
    DF_COLUMN,
    figureColumn('f', 'F', 'Wald’s statistic from the robust estimates, per degree of freedom.', 'statistic'),
    figureColumn('p', 'p', 'The chance of an F this large if the term added nothing.', 'p'),
  ],
  rows: termTests(fit).map(({ term, df, f, p }) => ({
    model,
    type: 2,
    term: term.name,
    label: term.label,
    df,
    f,
    p,
  })),
  note: 'Each term is tested after all the others, except the interactions that hold it. A robust fit has no sums of squares.',
});

export const TERM_TESTS: Result<RobustFit> = {
  id: 'anova',
  title: 'Tests of the terms',
  pane: 'ANOVA',
  section: 'if-small',
  appliesTo: ({ encoding }) => encoding.terms.length > 0,
  blocks: withCaveats((fit, context) => {
    const { p } = overallTest(fit, covarianceFor(fit));
    const found = { tests: termTests(fit), overallP: p, isRobust: false };
    const verdict = context.foundBy ? [] : termsVerdict(fit, found, context.confidence);
    return [...verdict, ...noticeBlocks(zeroScaleNotices(fit, context)), testsTable(fit, context)];
  }),
  tables: { anova: testsTable },
};
