import type { EncodedTerm } from '../design/encoding';
import type { Hypothesis } from '../linear/hypothesis';
import type { Fit } from '../model/fit';
import { relativesOf } from './wald';

/** Whether each effect-coded column is a combination of the fit's own, as it is when no margin is absent. */
export function hasEveryMargin({ encoding, coefficients }: Fit): boolean {
  const known = new Set(['', ...encoding.terms.map(({ variables }) => variables.join())]);
  const hasMargins = ({ variables, everyLevel }: EncodedTerm): boolean =>
    variables.every(
      (own, k) =>
        encoding.variables[own].kind === 'numeric' ||
        (!everyLevel[k] && known.has(variables.toSpliced(k, 1).join())),
    );
  return !coefficients.aliased.length && encoding.terms.every(hasMargins);
}

/** Type III without recoding: each coefficient, averaged over the levels of the factors that it interacts with. */
export function averagedOverLevels({ encoding }: Fit, term: EncodedTerm): Hypothesis {
  const { columns, variables } = encoding;
  const byParts = new Map(
    term.columns.map((column) => [columns[column].parts.join(), new Map([[column, 1]])]),
  );
  for (const relative of relativesOf(encoding, term)) {
    const share = relative.variables.reduce((product, own) => {
      const variable = variables[own];
      if (term.variables.includes(own)) return product;
      return variable.kind === 'factor' && variable.coding === 'treatment'
        ? product / variable.levels.length
        : 0;
    }, 1);
    for (const column of share ? relative.columns : []) {
      const parts = columns[column].parts.filter((_, k) => term.variables.includes(relative.variables[k]));
      byParts.get(parts.join())?.set(column, share);
    }
  }
  return { restrictions: [...byParts.values()], given: [] };
}
