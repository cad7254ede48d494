import type { TableBlock } from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { overallTest } from '../../../infer/wald';
import { covarianceFor } from '../../../model/fit';
import { withCaveats } from '../../../results/fit-notices';
import type { Context, Result } from '../../../results/result';
import { termsVerdict } from '../../../results/terms-verdict';
import { DF_COLUMN } from '../../../results/test-columns';
import { noteOf } from '../../../results/wording';
import { termTests } from '../anova';
import type { MixedFit } from '../fit';

function anovaTable(fit: MixedFit, { modelId }: Context): TableBlock {
  const tests = termTests(fit);
  return {
    type: 'table',
    id: 'anova',
    title: 'Tests of the terms, type III',
    columns: [
      textColumn('label', 'Term'),
      DF_COLUMN,
      figureColumn(
        'df_denominator',
        'Denominator df',
        'Satterthwaite’s. A term that varies only between groups is judged by the number of groups, not of rows.',
        'statistic',
      ),
      figureColumn('f', 'F', 'Wald’s statistic for the term, per degree of freedom.', 'statistic'),
      figureColumn('p', 'p', 'The chance of an F this large if the term added nothing.', 'p'),
    ],
    rows: tests.map(({ term, df, denominatorDf, f, p }) => ({
      model: modelId,
      type: 3,
      term: term.name,
      label: term.label,
      df,
      df_denominator: denominatorDf,
      f,
      p,
    })),
    note: noteOf(
      'Each term is tested after all the others.',
      fit.encoding.terms.some(({ variables }) => variables.length > 1) &&
        'A term within an interaction is tested on average over the other factor’s levels, or where the other number is 0.',
      tests.some(({ term, df }) => df < term.columns.length) &&
        'Some columns are aliased, so a test covers only what the other terms cannot stand in for.',
    ),
  };
}

export const ANOVA: Result<MixedFit> = {
  id: 'anova',
  title: 'Analysis of variance',
  pane: 'ANOVA',
  section: 'if-small',
  appliesTo: ({ encoding }) => encoding.terms.length > 0,
  blocks: withCaveats((fit, context) => {
    const overallP = overallTest(fit, covarianceFor(fit)).p;
    const tested = { tests: termTests(fit), isRobust: false, overallP };
    return [
      ...(context.foundBy ? [] : termsVerdict(fit, tested, context.confidence)),
      anovaTable(fit, context),
    ];
  }),
  tables: { anova: anovaTable },
};
