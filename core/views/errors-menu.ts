import { type ErrorsChoice, isClustered, ROBUST_ERRORS } from '../design/spec';
import { parseFormula } from '../formula/parse';
import { subsetOf } from '../formula/subset';
import { groupingColumns } from '../infer/grouping-columns';
import { capitalized } from '../notice/phrases';
import { takesErrors } from '../project/errors';
import { type Model, responseInputs } from '../project/model';
import type { Project } from '../project/project';
import { workingData } from '../project/working-data';
import { errorsLabel } from '../results/errors';
import { timeOutline } from './data/time';

export interface ErrorsOption {
  choice?: ErrorsChoice;
  label: string;
  isChosen: boolean;
}

function menuLabel(choice?: ErrorsChoice): string {
  if (!choice) return 'Classical errors';
  if (typeof choice !== 'string') return capitalized(errorsLabel(choice));
  return `Robust, ${errorsLabel(choice)}${choice === 'hc0' ? ' (White)' : ''}`;
}

/** By each likely column, and once one is chosen, by that one and each of the others. */
function clusterChoices(project: Project, model: Model): ErrorsChoice[] {
  const response = responseInputs(model);
  const names = groupingColumns(workingData(project))
    .map(({ name }) => name)
    .filter((name) => !response.includes(name));
  const first = isClustered(model.standardErrors) ? model.standardErrors.columns[0] : undefined;
  return names
    .flatMap((name) => [
      [name],
      ...(name === first ? names.filter((other) => other !== name).map((other) => [name, other]) : []),
    ])
    .map((columns) => ({ kind: 'cluster', columns }));
}

/** Once there is a time column, unless the model takes every series of a panel: with the usual lag, and with each of the lags on offer. */
function neweyWestChoices(project: Project, model: Model): ErrorsChoice[] {
  const timeline = timeOutline(project);
  if (!timeline || (timeline.group && !subsetOf(parseFormula(model.spec.formula).kind))) return [];
  return [undefined, ...timeline.lags.map(({ order }) => order)].map((lag) => ({ kind: 'newey-west', lag }));
}

/** Empty for a kind that has no choice of errors. */
export function errorsMenu(project: Project, model: Model): ErrorsOption[] {
  if (!takesErrors(project, model)) return [];
  const keyOf = (choice?: ErrorsChoice): string => (choice ? errorsLabel(choice) : '');
  const choices = [
    undefined,
    ...ROBUST_ERRORS,
    ...neweyWestChoices(project, model),
    ...clusterChoices(project, model),
    model.standardErrors,
  ];
  return Array.from(new Map(choices.map((choice) => [keyOf(choice), choice])), ([key, choice]) => ({
    choice,
    label: menuLabel(choice),
    isChosen: key === keyOf(model.standardErrors),
  }));
}
