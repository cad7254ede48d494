import { columnRef } from '../../formula/expression';
import { randomGroup } from '../../formula/grouping';
import { variableLabel } from '../../formula/label';
import { type Coefficients, departureForm, MOST_ESTIMABLE_DEPARTURE } from '../../linear/coefficients';
import type { Fit } from '../../model/fit';
import { groupLabels } from '../../model/groups';
import type { GroupEffects } from '../../model/linear-parts';
import { columnNamed } from '../../table/table';
import { held, type Scope, toExcel } from './arithmetic';
import { lookUp } from './levels';
import { type Terms, termsOf } from './terms';
import { shortName } from './workings';

export interface Linear {
  /** The address of z. */
  z: string;
  /** Another form of the design columns, as an operand. */
  along(heading: string, ...form: Parameters<Terms['express']>): string;
  /** Under a random intercept, a test of whether the group is a new one. */
  isNewGroup?: string;
}

/** Every link has reached its limit here. */
const FAR = 1000;

const UNSETTLED = 'The data do not settle a prediction for this combination of values.';

function groupPosition(scope: Scope, fit: Fit, name: string): string {
  const column = columnNamed(fit.table, name);
  const source = { kind: column.kind, expression: columnRef(name) };
  const { position } = lookUp(scope, {
    label: name,
    source,
    levels: groupLabels(column, fit.rows),
    isExact: true,
  });
  if (name === randomGroup(fit.plan.formula))
    scope.workings.warn(`${position}=0`, `New group: the effect of ${shortName(name)} is taken as 0.`);
  else
    scope.workings.refuse(`${position}=0`, `${shortName(name)} is not a level that the model was fitted to.`);
  return position;
}

/** The table of terms, and what is added to its sum. */
export function linearOf(scope: Scope, fit: Fit): Linear {
  const { workings } = scope;
  const { groups = [], limits } = fit.linearParts?.() ?? {};
  const coefficients = limits?.settled ?? fit.coefficients;
  const terms = termsOf(scope, fit);
  const positions = groups.map(({ name }) => groupPosition(scope, fit, name));
  const ofGroups = (heading: string, key: Exclude<keyof GroupEffects, 'name'>): string[] =>
    groups.flatMap((group, k) => {
      const label = `${heading} of ${group.name}`;
      const list = group[key] && workings.list(label, Array.from(group[key]));
      return list ? held(scope, label, `IF(${positions[k]}=0,0,INDEX(${list},${positions[k]}))`) : [];
    });
  const added = ofGroups('Effect', 'effects');
  const { offset } = fit.plan;
  if (offset) {
    const operand = held(scope, 'Offset', toExcel(scope, offset));
    workings.refuse(
      `ISERROR(${operand})`,
      `${shortName(variableLabel(offset))} is undefined for these values.`,
    );
    added.push(operand);
  }

  const formOf = ({ kept, values, offset: constant }: Coefficients): Parameters<Terms['express']> => [
    { columns: kept, weights: values },
    constant,
  ];
  const weights = terms.express(...formOf(coefficients));
  const [values, ownWeights] = workings.table(
    ['Term', 'Value', 'Coefficient'],
    terms.rows.map(({ label, formula }, k) => [label, { formula }, weights[k]]),
  );
  const along: Linear['along'] = (heading, ...form) =>
    `SUMPRODUCT(${values},${workings.list(
      heading,
      terms.express(...form).map((weight) => weight || undefined),
    )})`;
  let z = held(
    scope,
    `Fitted ${fit.link.label}`,
    [`SUMPRODUCT(${values},${ownWeights})`, ...added].join('+'),
  );

  const departures = [
    coefficients.aliased.length
      ? [along('Dependency', departureForm(coefficients)), ...ofGroups('Dependency', 'departures')]
      : [],
    ofGroups('Link', 'links'),
  ];
  for (const parts of departures.filter(({ length }) => length))
    workings.refuse(`ABS(${parts.join('+')})>${MOST_ESTIMABLE_DEPARTURE}`, UNSETTLED);
  if (limits) {
    const moves = limits.directions.map((direction) =>
      held(scope, 'Move towards a limit', along('Direction', ...formOf(direction))),
    );
    // The first direction that moves a row decides it.
    for (const move of moves.toReversed())
      z = held(
        scope,
        'With that limit',
        `IF(ABS(${move})>${workings.number(limits.leastMove)},${FAR}*SIGN(${move}),${z})`,
      );
    workings.warn(`ABS(${z})=${FAR}`, 'This is a limit, as some coefficients have no finite estimate.');
  }
  return {
    z,
    along,
    isNewGroup: randomGroup(fit.plan.formula) === undefined ? undefined : `${positions[0]}=0`,
  };
}
