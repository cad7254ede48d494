import { planModel } from '../../../design/plan';
import { termLabel, variableLabel } from '../../../formula/label';
import { printExpression } from '../../../formula/print';
import { printFormula } from '../../../formula/print-formula';
import { type Formula, termKey } from '../../../formula/terms';
import { attempt, InputError } from '../../../notice/notice';
import { countText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import type { Stage } from '../../../search/settings';
import type { TableBlock, TableColumn } from '../../block';

export type Adoption = NonNullable<TableBlock['actions']>[number];

/** Makes the button that puts a candidate on the leaderboard. `stage` is for one that a variant of the search would choose. */
export type Adopter = (formula: Formula, stage?: Stage) => Adoption;

const MOST_NAMED_TERMS = 14;

export function termsText({ terms }: Pick<Formula, 'terms'>): string {
  const more = terms.length - MOST_NAMED_TERMS;
  const named = terms.slice(0, MOST_NAMED_TERMS).map(termLabel).join(' + ');
  return more > 0 ? `${named} + ${countText(more)} more` : named || 'Mean only';
}

export const formulaText = (formula: Formula): string =>
  `${variableLabel(formula.response)} ~ ${formula.terms.length ? termsText(formula) : '1'}`;

export const formulaKey = ({ response, terms, intercept }: Formula): string =>
  JSON.stringify([printExpression(response), terms.map(termKey).sort(), intercept]);

export function adopter({ models, table }: Project, from: Model, stages: readonly Stage[]): Adopter {
  const plans = models
    .filter(({ spec }) => spec.weights === from.spec.weights)
    .map(({ spec }) => attempt(() => planModel(spec, table)));
  const present = new Set(
    plans.flatMap((plan) => (plan instanceof InputError ? [] : [formulaKey(plan.formula)])),
  );
  return (formula, stage) => {
    const isDone = present.has(formulaKey(formula));
    const label = isDone ? 'Added' : 'Add';
    return {
      label,
      name: `${label} ${formulaText(formula)}`,
      isDone,
      command: 'addFoundModel',
      args: {
        from: from.id,
        stages: stage ? stages.with(-1, stage) : stages,
        formula: printFormula(formula),
      },
    };
  };
}

export const SEARCH_COLUMNS = {
  size: {
    key: 'size',
    label: 'Terms',
    format: 'count',
    help: 'A factor counts as one term, however many levels it has.',
  },
  rank: {
    key: 'rank',
    label: 'Coefficients',
    format: 'count',
    help: 'How many are estimated, the intercept included.',
  },
  r2: {
    key: 'r2',
    label: 'R²',
    format: 'proportion',
    help: 'On the model’s own scale. It never falls when a term is added.',
  },
  aic: {
    key: 'aic',
    label: 'AIC',
    format: 'statistic',
    help: 'Fit on the model’s own scale, with a penalty of 2 for each coefficient. Lower is better.',
  },
  bic: {
    key: 'bic',
    label: 'BIC',
    format: 'statistic',
    help: 'Like AIC, with a penalty that grows with the rows, so it keeps fewer terms.',
  },
  behind: {
    key: 'delta_aic',
    label: 'Behind the best',
    format: 'statistic',
    help: 'How much higher its AIC is than the lowest. Up to about 2 is a near tie.',
  },
} satisfies Record<string, TableColumn>;
