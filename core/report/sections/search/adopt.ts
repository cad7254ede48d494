import type { TableBlock } from '../../../blocks/block';
import { planModel } from '../../../design/plan';
import { printGrouping } from '../../../formula/grouping';
import { withinKind } from '../../../formula/kind';
import { termAsTreated, variableLabel, withoutEnds } from '../../../formula/label';
import { printFormula } from '../../../formula/print-formula';
import type { Formula } from '../../../formula/terms';
import { formulaKey, isSameModel } from '../../../model/key';
import { attempt, InputError } from '../../../notice/notice';
import { countText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import type { Project } from '../../../project/project';
import type { Stage } from '../../../search/settings';

export type Adoption = NonNullable<TableBlock['actions']>[number];

/** Makes the button that puts a candidate on the leaderboard. `stage` is for one that a variant of the search would choose. */
export type Adopter = (formula: Formula, stage?: Stage) => Adoption;

const MOST_NAMED_TERMS = 14;

export function termsText({ terms }: Pick<Formula, 'terms'>): string {
  const more = terms.length - MOST_NAMED_TERMS;
  const named = terms
    .slice(0, MOST_NAMED_TERMS)
    .map((term) => termAsTreated(term.map(withoutEnds)))
    .join(' + ');
  return more > 0 ? `${named} + ${countText(more)} more` : named || 'Mean only';
}

export function formulaText(formula: Formula): string {
  const offsets = formula.offsets.map((offset) => `offset(${variableLabel(offset)})`);
  const right = [formula.terms.length ? termsText(formula) : '1', ...offsets].join(' + ');
  return withinKind(
    formula.kind,
    `${variableLabel(formula.response)} ~ ${right}${printGrouping(formula.grouping)}`,
  );
}

export function adopter({ models, table }: Project, from: Model, stages: readonly Stage[]): Adopter {
  const plans = models
    .filter(({ spec }) => isSameModel({ ...from.spec, formula: spec.formula }, spec))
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
