import type { Cell, Format } from '../../../blocks/block';
import { factorsOf } from '../../../design/encoding';
import { labelIn } from '../../../design/plan';
import { isNeweyWest } from '../../../design/spec';
import { estimatorOf } from '../../../estimators/fit-model';
import { kindName, PLAIN_KIND } from '../../../formula/kind';
import { termLabel, relabelled } from '../../../formula/label';
import { conditionLabel, subsetOf } from '../../../formula/subset';
import { type Term, termKey } from '../../../formula/terms';
import { lagOf } from '../../../infer/newey-west';
import type { Fit } from '../../../model/fit';
import { absorbedColumns } from '../../../model/groups';
import { capitalized } from '../../../notice/phrases';
import { contextOf } from '../../../project/context';
import { errorsOfModel } from '../../../project/errors';
import type { Project } from '../../../project/project';
import { errorsLabel } from '../../../results/errors';
import type { Fitted } from './aligned-terms';
import { type Fact, kindFacts, OUTCOME_FACTS, textFact } from './model-facts';

/** The column of which a term is the plain factor, as `firm` is of `factor(firm)`. */
function factorColumn({ encoding }: Fit, term: Term): string | undefined {
  const own =
    term.length === 1 ? encoding.terms.find((other) => termKey(other.term) === termKey(term)) : undefined;
  const source = own && factorsOf(encoding, own).at(0)?.source;
  return source?.kind !== 'season' && source?.expression.type === 'column'
    ? source.expression.name
    : undefined;
}

/** A row of Yes and No for each hidden term and absorbed factor. A factor counts whether it is absorbed or a term. */
function presenceFacts(entries: readonly Fitted[], isHidden: (term: Term) => boolean): Fact[] {
  const labels = new Map<string, string>();
  const held = new Map(entries.map(({ fit }) => [fit, new Set<string>()]));
  for (const [fit, keys] of held) {
    const note = (key: string, label: string, isListed: boolean): void => {
      keys.add(key);
      if (isListed && !labels.has(key)) labels.set(key, label);
    };
    const noteFactor = (column: string, isListed: boolean): void =>
      note(JSON.stringify({ column }), `${labelIn(fit.plan, column)} effects`, isListed);
    for (const { term } of fit.encoding.terms) {
      const column = factorColumn(fit, term);
      if (column === undefined)
        note(
          termKey(term),
          termLabel(term.map((variable) => relabelled(variable, fit.plan.labels))),
          isHidden(term),
        );
      else noteFactor(column, isHidden(term));
    }
    for (const column of absorbedColumns(fit)) noteFactor(column, true);
  }
  return Array.from(labels, ([key, label]) =>
    textFact(label, ({ fit }) => (held.get(fit)?.has(key) ? 'Yes' : 'No')),
  );
}

function errorsText(project: Project, { model, fit }: Fitted): string {
  const errors = errorsOfModel(project, model);
  if (!errors) return fit.covariance ? 'Classical' : 'None';
  if (typeof errors === 'string') return `Robust (${errorsLabel(errors)})`;
  return capitalized(
    errorsLabel(isNeweyWest(errors) ? { ...errors, lag: lagOf(errors, fit.rows.length) } : errors),
  );
}

interface Figure {
  label: string;
  format: Format;
  value: Cell;
}

/** Besides its shares, what a paper gives of a kind's summary. */
const ALSO_REPORTED = ['aic', 'theta', 'groups'];

/** R² and adjusted R² where a model has them, and otherwise the measures of fit in its kind's own summary. */
function fitFigures(project: Project, { model, fit }: Fitted): Figure[] {
  const estimator = estimatorOf(fit.plan);
  const own = estimator.hasLink ? undefined : estimator.ownScale?.(fit);
  if (own) {
    const shares = Object.entries({ 'R²': own.r2, 'Adjusted R²': own.adjustedR2, 'Within R²': own.withinR2 });
    return shares.flatMap(([label, value]) =>
      value === undefined ? [] : [{ label, format: 'proportion', value }],
    );
  }
  const blocks =
    estimator.results[0].tables?.summary(fit, contextOf(project, model, { medium: 'report' })) ?? [];
  const summary = [blocks].flat().find((block) => block.type === 'table');
  return (summary?.columns ?? [])
    .filter(({ key, format }) => format === 'proportion' || ALSO_REPORTED.includes(key))
    .map(({ key, label, format }) => ({ label, format, value: summary?.rows[0][key] ?? null }));
}

function figureFacts(project: Project, entries: readonly Fitted[]): Fact[] {
  const figures = new Map(entries.map((entry) => [entry, fitFigures(project, entry)]));
  const kinds = new Map([...figures.values()].flat().map((figure) => [figure.label, figure]));
  return Array.from(kinds.values(), (kind): Fact => [
    kind,
    (entry) => figures.get(entry)?.find(({ label }) => label === kind.label)?.value ?? '',
  ]);
}

export const journalFacts = (
  project: Project,
  entries: readonly Fitted[],
  isHidden: (term: Term) => boolean,
): Fact[] => [
  ...presenceFacts(entries, isHidden),
  // The rows above already say what is absorbed.
  ...kindFacts(entries, (fit) =>
    absorbedColumns(fit).length && kindName(fit.plan.formula.kind) === PLAIN_KIND
      ? 'Least squares'
      : estimatorOf(fit.plan).label,
  ),
  ...OUTCOME_FACTS,
  textFact('Weights', ({ fit: { plan } }) => labelIn(plan, plan.spec.weights ?? '')),
  textFact('Only where', ({ fit }) => {
    const condition = subsetOf(fit.plan.formula.kind);
    return condition ? conditionLabel(condition) : '';
  }),
  textFact('Standard errors', (entry) => errorsText(project, entry)),
  [{ label: 'n', format: 'count' }, ({ fit }) => fit.rows.length],
  ...figureFacts(project, entries),
];
