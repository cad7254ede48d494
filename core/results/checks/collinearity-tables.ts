import type { TableBlock } from '../../blocks/block';
import { figureColumn, textColumn } from '../../blocks/columns';
import {
  conditionIndices,
  differsByCoding,
  involvedColumns,
  overlapInData,
  type Systems,
  varianceInflation,
} from '../../infer/checks/collinearity';
import type { Fit } from '../../model/fit';
import { listText } from '../../notice/phrases';
import type { Context } from '../result';
import { noteOf } from '../wording';

export function inflationTable(fit: Fit, context: Context, systems: Systems): TableBlock {
  const terms = varianceInflation(systems.own);
  const inData = overlapInData(systems);
  const dependsOnCoding = differsByCoding(terms, inData);
  const recoded = figureColumn(
    'widening_in_data',
    'With effect coding',
    'The same factor, with the levels coded to sum to zero.',
    'statistic',
  );
  const isGeneralized = terms.some(({ df }) => df > 1);
  const notes = [
    dependsOnCoding &&
      'Indicators overlap with their own products even in a balanced design. That is the coding’s doing, so the checks go by the last column.',
    !fit.encoding.intercept && 'Without an intercept the columns are not centred, so these run high.',
    fit.coefficients.aliased.length && 'Columns that are not estimable are left out.',
  ];
  return {
    type: 'table',
    id: 'vif',
    title: 'Variance inflation',
    columns: [
      textColumn('label', 'Term'),
      ...(isGeneralized ? [figureColumn('df', 'df', 'The term’s number of columns.', 'count')] : []),
      figureColumn(
        'gvif',
        isGeneralized ? 'Generalized VIF' : 'VIF',
        'How many times larger the variance is than if the terms were unrelated. Above 10 is high for one column.',
        'statistic',
      ),
      figureColumn(
        'widening',
        'Factor on the std. error',
        'GVIF^(1/2df), which compares between terms. Above 3.2 is high.',
        'statistic',
      ),
      ...(dependsOnCoding ? [recoded] : []),
    ],
    rows: terms.map(({ term, ...figures }, k) => ({
      model: context.modelId,
      term: term.name,
      label: term.label,
      ...figures,
      widening_in_data: inData[k].widening,
    })),
    note: noteOf(...notes),
  };
}

export function conditionTable(fit: Fit, context: Context, systems: Systems): TableBlock {
  const rows = conditionIndices(systems.own).map((dimension) => ({
    model: context.modelId,
    index: dimension.index,
    eigenvalue: dimension.eigenvalue,
    involved: listText(
      involvedColumns(dimension).map((column) => fit.encoding.columns[column].label),
      6,
    ),
  }));
  return {
    type: 'table',
    id: 'condition_indices',
    title: 'Condition indices',
    columns: [
      figureColumn(
        'index',
        'Index',
        'The root of the largest eigenvalue over this one. Above 30 marks a near dependency.',
        'statistic',
      ),
      figureColumn(
        'eigenvalue',
        'Eigenvalue',
        'The columns’ variance in one direction. Near 0, they hardly vary that way.',
      ),
      figureColumn(
        'involved',
        'Columns involved',
        'For an index of 10 or more, those whose coefficients get over half their variance from this direction.',
        'text',
      ),
    ].filter(({ key }) => key !== 'involved' || rows.some(({ involved }) => involved)),
    rows,
    note: `Of the columns ${fit.encoding.intercept ? 'centred and ' : ''}scaled to equal length, the worst first.`,
  };
}
