import type { Cell, TableColumn } from '../blocks/block';
import { figureColumn } from '../blocks/columns';
import type { RobustErrors } from '../design/spec';
import type { WaldTest } from '../infer/wald';
import { errorsPhrase } from './errors';

export const DF_COLUMN = figureColumn(
  'df',
  'df',
  'Degrees of freedom: the number of independent quantities concerned.',
  'count',
);

export const OWN_DF_COLUMN = figureColumn(
  'df',
  'df',
  'Satterthwaite’s degrees of freedom: near the number of groups for what varies only between them, and near the number of rows otherwise.',
  'statistic',
);

/** F and p, and their robust forms if there are any. */
export function testColumns(errors?: RobustErrors): TableColumn[] {
  const usual: TableColumn[] = [
    figureColumn(
      'f',
      'F',
      'The variation explained per degree of freedom, over the error variance.',
      'statistic',
    ),
    figureColumn('p', 'p', 'The chance of an F this large if what is tested added nothing.', 'p'),
  ];
  const robust: TableColumn[] = [
    figureColumn(
      'f_robust',
      'Robust F',
      'Wald’s test of the same claim, by the chosen standard errors.',
      'statistic',
    ),
    figureColumn('p_robust', 'Robust p', 'The p-value of the robust F.', 'p'),
  ];
  return errors ? [...usual, ...robust] : usual;
}

/** The p of a likelihood ratio, and the robust one if there is any. */
export const ratioColumns = (errors?: RobustErrors): TableColumn[] => [
  figureColumn('p', 'p', 'The chance of a χ² this large if the extra terms added nothing.', 'p'),
  ...(errors
    ? [
        figureColumn(
          'p_robust',
          'Robust p',
          'Of Wald’s test of the same claim, by the chosen standard errors.',
          'p',
        ),
      ]
    : []),
];

export const robustCells = (robust?: WaldTest): Record<string, Cell> =>
  robust ? { f_robust: robust.f, p_robust: robust.p } : {};

export const robustNote = (errors: RobustErrors): string =>
  `F and p assume independent rows of equal variance; the robust ones are Wald tests whose errors are ${errorsPhrase(errors)}.`;

export const robustRatioNote = (errors: RobustErrors): string =>
  `Robust p is of Wald’s test, whose errors are ${errorsPhrase(errors)}.`;

export const pOf = ({ p, robust }: { p: number; robust?: WaldTest }): number => robust?.p ?? p;
