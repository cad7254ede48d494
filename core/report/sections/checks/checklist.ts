import type { Fit } from '../../../fit/fit';
import { leverages } from '../../../fit/per-row';
import { rank, residualDf } from '../../../fit/statistics';
import { columnsIn } from '../../../formula/expression';
import { varianceInflation } from '../../../infer/checks/collinearity';
import { missingSquare } from '../../../infer/checks/curvature';
import { cooksDistances, furthest, studentizedResiduals } from '../../../infer/checks/influence';
import { residualTests } from '../../../infer/checks/residual-tests';
import type { Notice } from '../../../notice/notice';
import { capitalized, counted, listText, noticeRows, rowsText } from '../../../notice/phrases';
import { fUpperTail, tCritical } from '../../../numeric/distributions';
import type { Model } from '../../../project/model';
import { createMemo } from '../../../runtime/memo';
import { filterRows } from '../../../table/rows';
import { type Block, noticeBlocks, sentence } from '../../block';
import { formatCell, pText } from '../../format';
import { centring, exclusion, fix, logResponse, robustErrors } from './fixes';

/** One line of the checklist. Its tone is `good` if it passed, `info` for a doubt and `warning` for a fault. */
export interface Finding extends Notice {
  topic: string;
}

type Verdict = Omit<Notice, 'code'> | undefined;
type Check = (fit: Fit, model: Model) => Verdict;

/** With enough rows every test rejects, so a fault must also be at least this large. */
const LEAST = { curvatureShare: 0.01, varianceVariation: 0.2, skewness: 0.5, kurtosis: 1, correlation: 0.1 };
/** From here on, coefficients are close to normal whatever the errors are. */
const MANY_ROWS = 200;
const FEW_DF = 10;

const rounded = (value: number): string => formatCell(value, 'statistic', 3);
const passed = (message: string): Verdict => ({ tone: 'good', message });

interface Evidence {
  test: string;
  p: number;
  isMaterial: boolean;
  /** Completes "No clear sign of". */
  fault: string;
  /** Says how large the fault is. */
  size: string;
}

/** Several tests are made, so p from 0.01 to 0.05 is only a doubt. */
function judge({ test, p, isMaterial, fault, size }: Evidence, found: (cited: string) => Verdict): Verdict {
  const cited = `(${test}, ${pText(p)})`;
  if (Number.isNaN(p)) return undefined;
  if (p >= 0.05) return passed(`No clear sign of ${fault} ${cited}.`);
  if (!isMaterial) return passed(`Detectable ${cited} but slight: ${size}.`);
  return { tone: p < 0.01 ? 'warning' : 'info', message: '', ...found(cited) };
}

const curvature: Check = (fit, model) => {
  const { reset } = residualTests(fit);
  const square = missingSquare(fit);
  const isTelling = ({ p, share }: typeof reset): boolean => p < 0.05 && share >= LEAST.curvatureShare;
  const namesSquare = square && isTelling(square);
  const { p, share } =
    namesSquare && !(isTelling(reset) && reset.p < 0.01 && square.p >= 0.01) ? square : reset;
  const size = `a curve would take up ${share < 0.001 ? 'under 0.1%' : formatCell(share, 'percent')} of the residual variation`;
  const test = p === reset.p && share === reset.share ? 'RESET' : 'test of its square';
  return judge({ test, p, isMaterial: share >= LEAST.curvatureShare, fault: 'curvature', size }, (cited) => ({
    message: namesSquare
      ? `The residuals bend against ${square.label} ${cited}: ${size}.`
      : `The residuals bend against the fitted values ${cited}: ${size}. An interaction or a transformation may be missing.`,
    fixes: [
      ...(namesSquare
        ? fix(`Add the square of ${square.label}`, 'setDegree', {
            id: model.id,
            columns: [square.column],
            degree: 2,
          })
        : []),
      ...(reset.p < 0.05 ? logResponse(fit, model) : []),
    ],
  }));
};

const spread: Check = (fit, model) => {
  const { p, variation, grows } = residualTests(fit).breusch_pagan;
  const size = `the variance differs between rows by about ${formatCell(Math.max(0.01, variation), 'percent', 3)}`;
  const isMaterial = variation >= LEAST.varianceVariation;
  return judge({ test: 'Breusch-Pagan', p, isMaterial, fault: 'unequal spread', size }, (cited) => {
    const found = `The residuals’ spread is unequal ${cited}`;
    const logs = grows ? logResponse(fit, model) : [];
    if (!model.standardErrors)
      return {
        message: `${found}, so standard errors and intervals may mislead.`,
        fixes: [...robustErrors(fit, model), ...logs],
      };
    return {
      tone: 'info',
      message: `${found}. The coefficients’ robust errors allow for it; prediction intervals do not.`,
      fixes: logs,
    };
  });
};

const normality: Check = (fit, model) => {
  const { shapiro_wilk: exact, jarque_bera: shape } = residualTests(fit);
  const { skewness, kurtosis } = shape;
  const [test, p] = Number.isNaN(exact.p) ? ['Jarque-Bera', shape.p] : ['Shapiro-Wilk', exact.p];
  const isSkewed = Math.abs(skewness) >= LEAST.skewness;
  const isMaterial = isSkewed || Math.abs(kurtosis) >= LEAST.kurtosis;
  const size = `skewness is ${rounded(skewness)} and excess kurtosis ${rounded(kurtosis)}`;
  const look = isSkewed
    ? `are skewed to the ${skewness > 0 ? 'right' : 'left'}`
    : `have ${kurtosis > 0 ? 'heavy' : 'short'} tails`;
  return judge({ test, p, isMaterial, fault: 'errors that are not normal', size }, (cited) => ({
    ...(fit.rows.length >= MANY_ROWS
      ? {
          tone: 'info',
          message: `The residuals ${look} ${cited}. With this many rows that matters little for the coefficients’ tests, but prediction intervals may be off.`,
        }
      : { message: `The residuals ${look} ${cited}, so p-values and intervals are only rough.` }),
    fixes: isSkewed && skewness > 0 ? logResponse(fit, model) : [],
  }));
};

const independence: Check = (fit) => {
  const { statistic, p: lower } = residualTests(fit).durbin_watson;
  const correlation = 1 - statistic / 2;
  const evidence = {
    test: `Durbin-Watson ${rounded(statistic)}`,
    p: lower,
    isMaterial: correlation >= LEAST.correlation,
    fault: 'neighbouring rows being alike',
    size: `neighbouring residuals correlate by ${formatCell(correlation, 'number', 2)}`,
  };
  if (lower > 0.995 && correlation <= -LEAST.correlation)
    return {
      tone: 'info',
      message: `Residuals alternate in sign from row to row (${evidence.test}). That matters only if the order has a meaning.`,
    };
  return judge(evidence, (cited) => ({
    message: `Neighbouring rows have similar residuals ${cited}. If the rows are in time order, standard errors are likely too small; if they are sorted, a term may be missing.`,
  }));
};

/** Bonferroni's test, so that a sound model of any size raises it one time in twenty. */
const outliers: Check = (fit) => {
  const t = studentizedResiduals(fit);
  const [worst] = furthest(t, 1);
  if (worst === undefined) return undefined;
  const limit = tCritical(1 - 0.05 / t.length, residualDf(fit) - 1);
  const rows = filterRows(fit.rows, (_, i) => Math.abs(t[i]) > limit);
  const size = rounded(t[worst]);
  if (!rows.length)
    return passed(
      `The largest studentized residual, ${size} in row ${fit.rows[worst] + 1}, is no surprise among ${counted(t.length, 'row')}.`,
    );
  const isInfluential = cooksDistances(fit)[furthest(cooksDistances(fit), 1)[0]] > 0.01;
  const [lie, residual, them] =
    rows.length === 1
      ? ['lies', 'studentized residual', 'it']
      : ['lie', 'the largest studentized residual is', 'them'];
  return {
    tone: isInfluential ? 'warning' : 'info',
    message: `${capitalized(rowsText(rows, 5))} ${lie} further from the fit than chance explains (${residual} ${size})${isInfluential ? '' : ', though no row moves the fit much'}. Check ${them} for errors before excluding ${them}.`,
    rows: noticeRows(rows),
    fixes: exclusion(noticeRows(rows)),
  };
};

/** Cook's own rule: leaving the row out moves the coefficients beyond their 50% confidence region. */
const influence: Check = (fit) => {
  const [cooks, h] = [cooksDistances(fit), leverages(fit)];
  const largest = furthest(cooks, 20);
  const size = formatCell(cooks[largest[0]], 'number', 2);
  const rows = largest
    .filter((i) => fUpperTail(cooks[i], rank(fit), residualDf(fit)) < 0.5)
    .map((i) => fit.rows[i])
    .sort((a, b) => a - b);
  const alone = filterRows(fit.rows, (_, i) => h[i] === 1);
  const unchecked = alone.length
    ? ` ${capitalized(rowsText(alone, 5))} ${alone.length === 1 ? 'has' : 'have'} leverage 1: the fit must pass through such a row, so it cannot be checked.`
    : '';
  if (rows.length)
    return {
      tone: 'warning',
      message: `${capitalized(rowsText(rows, 5))} ${rows.length === 1 ? 'moves the fit a great deal (Cook’s distance' : 'each move the fit a great deal (Cook’s distance up to'} ${size}).${unchecked}`,
      rows,
      fixes: exclusion(rows),
    };
  if (alone.length) return { tone: 'info', message: unchecked.trim(), rows: noticeRows(alone) };
  return passed(`No row decides the fit alone: the largest Cook’s distance is ${size}.`);
};

const collinearity: Check = (fit, model) => {
  const terms = varianceInflation(fit).filter(({ df }) => df > 0);
  if (terms.length < 2 || !fit.encoding.intercept) return undefined;
  terms.sort((a, b) => b.widening - a.widening);
  const size = formatCell(terms[0].widening, 'number', 2);
  const high = terms.filter(({ widening }) => widening ** 2 > 10).map(({ term }) => term);
  if (!high.length)
    return passed(`Overlap between the terms multiplies a standard error by ${size} at most.`);
  const uses = terms.flatMap(({ term }) => columnsIn(...term.term));
  const isRepeated = (column: string): boolean => uses.indexOf(column) !== uses.lastIndexOf(column);
  const repeated = [...new Set(high.flatMap(({ term }) => columnsIn(...term)))].filter(isRepeated);
  const names = listText(
    high.map(({ label }) => label),
    4,
  );
  const found = `${names} ${high.length === 1 ? 'overlaps with the other terms' : 'overlap'}, which multiplies a standard error by up to ${size}`;
  const fixes = centring(fit, model, repeated);
  return high.every(({ term }) => columnsIn(...term).some(isRepeated))
    ? {
        tone: 'info',
        message: `${found}. That is usual with powers and interactions, and does not harm predictions.`,
        fixes,
      }
    : {
        tone: 'warning',
        message: `${found}. Their separate effects are hard to tell apart; predictions within the data are not harmed.`,
        fixes,
      };
};

const CHECKS: [string, Check][] = [
  ['curvature', curvature],
  ['spread', spread],
  ['normality', normality],
  ['independence', independence],
  ['outliers', outliers],
  ['influence', influence],
  ['collinearity', collinearity],
];

const remembered = createMemo<Finding[]>(20);

/** The checks that apply. The fit must leave residuals. */
export const findings = (fit: Fit, model: Model): Finding[] =>
  remembered([fit, model], () =>
    CHECKS.flatMap(([topic, check]) => {
      const verdict = check(fit, model);
      return verdict ? [{ ...verdict, code: `check-${topic}`, topic }] : [];
    }),
  );

/** The answer, then each fault with its next step, then what passed. */
export function checklistBlocks(fit: Fit, model: Model): Block[] {
  const all = findings(fit, model);
  const [faults, doubts, passes] = ['warning', 'info', 'good'].map((tone) =>
    all.filter((finding) => finding.tone === tone),
  );
  const topics = (some: Finding[]): string => listText(some.map(({ topic }) => topic));
  const df = residualDf(fit);
  const headline = faults.length
    ? [
        { strong: `${faults.length} of ${all.length} checks` },
        ` ${faults.length === 1 ? 'finds' : 'find'} a problem: ${topics(faults)}.`,
      ]
    : [
        'The checks find ',
        { strong: 'no clear problem' },
        doubts.length ? `, with a note on ${topics(doubts)}.` : '.',
      ];
  const caution =
    df < FEW_DF
      ? ` With only ${counted(df, 'residual degree', 'residual degrees')} of freedom they can miss a great deal.`
      : '';
  const table: Block = {
    type: 'table',
    id: 'checks_passed',
    title: 'Checks passed',
    columns: [
      { key: 'topic', label: 'Check', format: 'text' },
      { key: 'message', label: 'Finding', format: 'text' },
    ],
    rows: passes.map(({ topic, message }) => ({ topic: capitalized(topic), message })),
  };
  return [
    sentence(...headline, caution),
    ...noticeBlocks([...faults, ...doubts]),
    ...(passes.length ? [table] : []),
  ];
}
