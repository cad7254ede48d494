import { planModel } from '../design/plan';
import type { ModelSpec } from '../design/spec';
import { usableRows } from '../design/usable-rows';
import { PLAIN_KIND } from '../formula/kind';
import { attempt, InputError } from '../notice/notice';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { notWithGrouping } from './fit-model';
import { NAMED_ESTIMATORS } from './registry';

export interface KindChoice {
  name: string;
  label: string;
  /** Why it does not suit the response, if it does not. */
  fault?: string;
  isFirstChoice: boolean;
}

/** Every kind, judged against a model's response whatever kind it has now. Nothing is fitted. */
export function kindChoices(spec: ModelSpec, data: Data): KindChoice[] {
  const plan = planModel(spec, data.table);
  const { rows } = usableRows(plan, data.rows);
  return remember(kindChoices, [plan, rows], () =>
    NAMED_ESTIMATORS.map((estimator) => {
      const { grouping } = plan.formula;
      const result =
        grouping && estimator.name !== PLAIN_KIND
          ? notWithGrouping(estimator, grouping)
          : attempt(() => estimator.checkResponse(plan, rows));
      const fault = result instanceof InputError ? result.message : undefined;
      const isFirstChoice = !fault && (estimator.isFirstChoice?.(plan, rows) ?? false);
      return { name: estimator.name, label: estimator.label, fault, isFirstChoice };
    }),
  );
}

/** The name of the kind that a response should get when it is picked. */
export const suggestedKind = (spec: ModelSpec, data: Data): string =>
  kindChoices(spec, data).find(({ isFirstChoice }) => isFirstChoice)?.name ?? PLAIN_KIND;
