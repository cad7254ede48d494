import { factorSource } from '../design/factor';
import type { Outcome } from '../design/outcome';
import type { ModelSpec } from '../design/spec';
import { fitModel } from '../estimators/fit-model';
import { unwrapped } from '../formula/expression';
import { printExpression } from '../formula/print';
import { subsetKey, whereLabel } from '../formula/subset';
import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import { R_SQUARED } from '../model/metrics';
import { bestFirst } from '../model/ranking';
import { comparable } from '../model/scores';
import { attempt, InputError } from '../notice/notice';
import { checkpoint } from '../runtime/host';
import { remember } from '../runtime/remember';
import type { Data } from '../table/data';
import { intersectRows, type RowSet } from '../table/rows';

interface Contender {
  spec: ModelSpec;
}

export interface Entry<Model> {
  model: Model;
  /** Fitted to the board's shared rows. */
  fit: Fit;
  /** The rows that it could use on its own. */
  ownRows: RowSet;
}

/** The models of one response and one subset, each fitted to their common usable rows. */
export interface Board<Model> {
  /** y's name, and any subset: "pay where sex = F". */
  response: string;
  rows: RowSet;
  /** Present for a yes/no response. */
  outcome?: Outcome;
  /** In the order given. */
  entries: Entry<Model>[];
}

export interface Leaderboard<Model> {
  boards: Board<Model>[];
  /** Models that cannot be fitted, on their own rows or on the shared ones. */
  unfitted: { model: Model; error: InputError }[];
}

/** Fits with equal keys have errors in the same units. Which outcome is the event changes no score. */
function responseKey({ encoding: { outcome, scale }, plan }: Fit): string {
  const gap = outcome ? Math.abs(Number(outcome.event) - Number(outcome.other)) : 0;
  if (gap !== 1 && !Number.isNaN(gap)) return scale.key;
  const response = unwrapped(plan.formula.response);
  return printExpression(factorSource(response, plan.table)?.expression ?? response);
}

/** If any model takes y for a share, the rows count by its trials for them all. */
function countedAlike<Model>(entries: Entry<Model>[]): Entry<Model>[] {
  const trials = entries.find(({ fit }) => fit.trials)?.fit.trials;
  return entries.map((entry) =>
    entry.fit.trials === trials
      ? entry
      : { ...entry, fit: remember(countedAlike, [entry.fit, trials], () => ({ ...entry.fit, trials })) },
  );
}

export function leaderboardOf<Model extends Contender>(
  models: readonly Model[],
  data: Data,
): Leaderboard<Model> {
  const unfitted: Leaderboard<Model>['unfitted'] = [];
  const orSetAside = <Result>(model: Model, work: () => Result): Result[] => {
    const result = attempt(work);
    if (result instanceof InputError) unfitted.push({ model, error: result });
    return result instanceof InputError ? [] : [result];
  };
  const groups = new Map<string, { model: Model; ownRows: RowSet; response: string }[]>();
  models.forEach((model, k) => {
    checkpoint({ label: 'Fitting the models', fraction: k / models.length });
    // A model that cannot be fitted even on its own rows must not cost the others any.
    for (const fit of orSetAside(model, () => fitModel(model.spec, data))) {
      const { kind } = fit.plan.formula;
      const member = { model, ownRows: fit.rows, response: fit.encoding.scale.label + whereLabel(kind) };
      const key = responseKey(fit) + subsetKey(kind);
      groups.set(key, [...(groups.get(key) ?? []), member]);
    }
  });
  const boards = [...groups.values()].map((members): Board<Model> => {
    const rows = members.map(({ ownRows }) => ownRows).reduce(intersectRows);
    const entries = members.flatMap(({ model, ownRows }) =>
      orSetAside(model, () => {
        if (!rows.length) throw new InputError(`The models of ${members[0].response} have no row in common.`);
        const shared = ownRows.length === rows.length ? data : { table: data.table, rows };
        return { model, ownRows, fit: fitModel(model.spec, shared) };
      }),
    );
    const outcome = entries.map(({ fit }) => fit.encoding.outcome).find(Boolean);
    return { response: members[0].response, rows, outcome, entries: countedAlike(entries) };
  });
  return { boards: boards.filter(({ entries }) => entries.length), unfitted };
}

/** The highest comparable R² first, and those without one last. */
export function ranked<Model>({ entries }: Board<Model>, method: BackTransform): Entry<Model>[] {
  const scored = entries.map((entry, k) => {
    checkpoint({ label: 'Comparing the models', fraction: k / entries.length });
    return { entry, r2: comparable(entry.fit, method).r2 };
  });
  return bestFirst(scored, R_SQUARED, ({ r2 }) => r2).map(({ entry }) => entry);
}
