import { type Block, noticeBlocks, type TableColumn } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { percentText } from '../../../blocks/format';
import { factorsOf } from '../../../design/encoding';
import { planModel, labelIn } from '../../../design/plan';
import { estimatorOf } from '../../../estimators/fit-model';
import { termLabel } from '../../../formula/label';
import { expandFormula, type Term, termKey, termName } from '../../../formula/terms';
import type { Estimate } from '../../../infer/estimates';
import { attempt, InputError, unlessRefused } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { contextOf } from '../../../project/context';
import type { Model } from '../../../project/model';
import { modelLabel, modelName } from '../../../project/model-name';
import type { Project } from '../../../project/project';
import type { Journal } from '../../../project/report/journal';
import { fitOf } from '../../../project/results';
import { errorsNotices } from '../../../results/errors';
import { noteOf } from '../../../results/wording';
import { alignedRows, type Fitted } from './aligned-terms';
import { journalFacts } from './journal-facts';
import { referenceTexts, withFacts } from './model-facts';
import type { Figures } from './scores';

const MODELS_AT_FIRST = 6;

/** The p-values below which a coefficient gets one star, two and three. */
const STAR_LEVELS: Partial<Record<Journal['significance'], number[]>> = {
  stars: [0.05, 0.01, 0.001],
  'wide-stars': [0.1, 0.05, 0.01],
};

function chosenIds({ models, report }: Project): number[] {
  const ids = models.map(({ id }) => id);
  return report.journal.models?.filter((id) => ids.includes(id)) ?? ids.slice(0, MODELS_AT_FIRST);
}

function hiding({ hidden }: Journal): (term: Term) => boolean {
  const terms = hidden.flatMap((text) => unlessRefused(() => expandFormula(`y ~ ${text}`).terms) ?? []);
  const keys = new Set(terms.map(termKey));
  return (term) => keys.has(termKey(term));
}

function cellsOf({ spread, significance }: Journal, id: number, found: Estimate): Figures {
  const { estimate, standardError, lower, upper, p } = found;
  const levels = STAR_LEVELS[significance];
  const certainty = {
    ...(spread === 'errors' ? { std_error: standardError } : { lower, upper }),
    ...(significance === 'p' && { p }),
    ...(levels && { stars: '*'.repeat(levels.filter((level) => p < level).length) }),
  };
  const cells = { estimate, ...(!Number.isNaN(standardError) && certainty) };
  return Object.fromEntries(Object.entries(cells).map(([key, cell]) => [`${key}_${id}`, cell]));
}

function modelColumn(
  { confidence, report: { journal } }: Project,
  { model, fit }: Fitted,
  head: string,
): TableColumn {
  const { id } = model;
  return {
    key: `estimate_${id}`,
    label: `${head}\n${labelIn(fit.plan, fit.plan.formula.response)}`,
    format: 'number',
    help: model.spec.formula,
    isCentred: true,
    below:
      journal.spread === 'errors'
        ? { key: `std_error_${id}`, label: 'Std. error' }
        : { key: `lower_${id}`, to: `upper_${id}`, label: `${percentText(confidence)} interval` },
    stars: STAR_LEVELS[journal.significance] && `stars_${id}`,
    p: journal.significance === 'p' ? `p_${id}` : undefined,
  };
}

/** What a reader must know of some of the columns. */
function remarks(
  entries: readonly Fitted[],
  headOf: (model: Model) => string,
  isHidden: (term: Term) => boolean,
): (string | false)[] {
  const where = (holds: (entry: Fitted) => unknown): string =>
    listText(
      entries.filter(holds).map(({ model }) => headOf(model)),
      entries.length,
    );
  const factors = entries.flatMap(({ fit: { encoding } }) =>
    encoding.terms.flatMap((own) =>
      isHidden(own.term) || own.everyLevel.includes(true) ? [] : factorsOf(encoding, own),
    ),
  );
  // A factor that is measured from two levels says so in its rows.
  const references = new Set(
    referenceTexts(
      factors.filter(
        (factor) => new Set(referenceTexts(factors.filter(({ name }) => name === factor.name))).size === 1,
      ),
    ),
  );
  const links = entries
    .filter(({ fit }) => estimatorOf(fit.plan).hasLink && !fit.link.isLinear)
    .map(({ fit }) => fit.link.label);
  const searched = where(({ model }) => model.foundBy);
  const uncentred = where(({ fit }) => !fit.encoding.intercept && !estimatorOf(fit.plan).hasLink);
  return [
    references.size > 0 && `Levels are measured from ${listText([...references], references.size)}.`,
    ...[...new Set(links)].map(
      (link) => `Coefficients in ${where(({ fit }) => fit.link.label === link)} are on the scale of ${link}.`,
    ),
    uncentred !== '' && `Without an intercept, R² in ${uncentred} is measured from zero.`,
    searched !== '' && `A search chose the terms of ${searched}, so the p-values there are optimistic.`,
  ];
}

/** The models that the user chose, as a paper prints them. Each is fitted to its own rows. */
export function journalBlocks(project: Project, ids: readonly number[] = chosenIds(project)): Block[] {
  const { journal } = project.report;
  // A model that is gone keeps its number, so that comments on the others stay true.
  const headOf = (model: Model): string =>
    journal.heads === 'numbers' ? `(${ids.indexOf(model.id) + 1})` : modelName(project.models, model);
  const models = ids.flatMap((id) => project.models.filter((model) => model.id === id));
  const tried = models.map((model) => ({ model, fit: attempt(() => fitOf(project, model)) }));
  const entries = tried.filter((entry): entry is Fitted => !(entry.fit instanceof InputError));
  const notices = noticeBlocks(
    tried.flatMap(({ model, fit }) =>
      fit instanceof InputError
        ? []
        : errorsNotices(fit, contextOf(project, model, { medium: 'report' })).map((notice) => ({
            ...notice,
            message: `${headOf(model)}: ${notice.message}`,
          })),
    ),
  );
  const unfitted = tried.flatMap(({ model, fit }) =>
    fit instanceof InputError ? [`${headOf(model)} cannot be fitted: ${fit.message}`] : [],
  );
  if (!entries.length) return noticeBlocks(unfitted.map((message) => ({ code: 'unfitted', message })));
  const isHidden = hiding(journal);
  const aligned = alignedRows(project, entries, { nameOf: headOf }).filter(({ term }) => !isHidden(term));
  const terms = aligned
    .toSorted((a, b) => Number(!a.term.length) - Number(!b.term.length))
    .map(({ name, label, estimates }): Figures =>
      Object.assign(
        { term: name, label },
        ...Array.from(estimates, ([id, found]) => cellsOf(journal, id, found)),
      ),
    );
  const stars = STAR_LEVELS[journal.significance]?.map((level, k) =>
    ['*'.repeat(k + 1), 'p', '<', level].join('\u00a0'),
  );
  const lacksEstimate = aligned.some(({ estimates }) =>
    [...estimates.values()].some(({ estimate }) => Number.isNaN(estimate)),
  );
  return [
    {
      type: 'table',
      id: 'journal',
      title: 'Regression results',
      columns: [
        textColumn('label', 'Term'),
        ...entries.map((entry) => modelColumn(project, entry, headOf(entry.model))),
      ],
      ...withFacts(terms, journalFacts(project, entries, isHidden), entries),
      legend:
        journal.spread === 'errors'
          ? 'Standard errors are in parentheses.'
          : `${percentText(project.confidence)} confidence intervals are in brackets.`,
      note: noteOf(
        ...remarks(entries, headOf, isHidden),
        lacksEstimate && 'n/a: the rows give no finite estimate.',
        ...unfitted,
        stars && `${stars.join(', ')}.`,
      ),
    },
    ...notices,
  ];
}

export interface JournalChoices {
  journal: Journal & { models: number[] };
  models: { id: number; label: string }[];
  /** Those of the chosen models. */
  terms: { label: string; formula: string }[];
}

export function journalChoices(project: Project): JournalChoices {
  const { models, table, report } = project;
  const ids = chosenIds(project);
  const terms = models
    .filter(({ id }) => ids.includes(id))
    .flatMap(({ spec }) => unlessRefused(() => planModel(spec, table).formula.terms) ?? []);
  const distinct = [...new Map(terms.map((term) => [termKey(term), term])).values()];
  return {
    journal: {
      ...report.journal,
      models: ids,
      hidden: distinct.filter(hiding(report.journal)).map(termName),
    },
    models: models.map((model) => ({ id: model.id, label: modelLabel(models, model) })),
    terms: distinct.map((term) => ({ label: termLabel(term), formula: termName(term) })),
  };
}
