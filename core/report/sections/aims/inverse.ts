import {
  type Block,
  type ChartBlock,
  noticeBlocks,
  sentence,
  type SentenceBlock,
  sentenceText,
  type TableBlock,
} from '../../../blocks/block';
import { figureColumn, textColumn } from '../../../blocks/columns';
import { percentText } from '../../../blocks/format';
import { curveMarks } from '../../../blocks/marks/curves';
import { randomGroup } from '../../../formula/grouping';
import type { Inverse, Stretch } from '../../../infer/inverse';
import { predictNewRows } from '../../../infer/new-rows';
import { profileCurve } from '../../../infer/profile-curve';
import type { PredictorOf } from '../../../model/grid';
import { attempt, InputError, type Notice } from '../../../notice/notice';
import { listText } from '../../../notice/phrases';
import { finiteOrNaN } from '../../../numeric/sums';
import { inverseAsked, inverseOf, solvedFor } from '../../../project/aims/inverse';
import { limitText } from '../../../project/aims/study';
import type { Model } from '../../../project/model';
import { type Profile, profileOf, settingTexts } from '../../../project/prediction/profile';
import type { Project } from '../../../project/project';
import { axisOf, limitsAround, MOST_HELD } from '../../../results/fit-charts';
import { centreName, inResponseUnit, meanLabel } from '../../../results/response-wording';
import { noteOf, valueText } from '../../../results/wording';
import { extrapolationText, methodText } from '../prediction/figures';

interface Solved extends Inverse {
  project: Project;
  profile: Profile;
  predictor: PredictorOf<'number'>;
  wanted: number;
  text(x: number): string;
  /** What was solved for, such as "the fitted median price". */
  subject: string;
  held?: string;
}

const MOST_LISTED = 6;

const around = (stretches: readonly Stretch[], x: number): Stretch | undefined =>
  stretches.find(({ from, to }) => from <= x && x <= to);

function stretchText({ text }: Solved, { from, to }: Stretch): string {
  if (from === -Infinity) return to === Infinity ? 'any value' : `${text(to)} or below`;
  return to === Infinity ? `${text(from)} or above` : `${text(from)} to ${text(to)}`;
}

const stretchesText = (solved: Solved, stretches: readonly Stretch[]): string =>
  listText(
    stretches.map((each) => stretchText(solved, each)),
    MOST_LISTED,
  );

function headline(solved: Solved): SentenceBlock {
  const { solutions, mean, predictor, subject, text, project, wanted } = solved;
  const level = percentText(project.confidence);
  if (!solutions.length)
    return sentence(
      { strong: `No value of ${predictor.label}` },
      ` makes the ${subject} ${limitText(wanted)}.`,
      mean.length ? ` Its ${level} confidence band does reach that, for ${stretchesText(solved, mean)}.` : '',
    );
  const opening = `The ${subject} is ${limitText(wanted)} at `;
  const places = { strong: `${predictor.label} = ${listText(solutions.map(text), MOST_LISTED)}` };
  if (solutions.length > 1) return sentence(`${opening}${solutions.length} places: `, places, '.');
  const own = around(mean, solutions[0]);
  const interval =
    own &&
    Number.isFinite(own.to - own.from) &&
    `, with a ${level} confidence interval from ${stretchText(solved, own)}`;
  return sentence(opening, places, `${interval || ''}.`);
}

function noticesOf(solved: Solved): Notice[] {
  const { solutions, mean, predictor, profile, project, wanted, text } = solved;
  const level = percentText(project.confidence);
  const own = solutions.map((x) => around(mean, x)).filter((each) => each !== undefined);
  const others = mean.filter((each) => !own.includes(each));
  const { table } = profile.rowsAlong({ name: predictor.name, values: solutions });
  const beyond = solutions.length
    ? predictNewRows(profile.fit, table, project.backTransform, project.confidence).extrapolations
    : [];
  const messages = [
    own.some(({ from, to }) => to - from === Infinity) &&
      `The ${level} confidence interval is unbounded: the effect of ${predictor.label} is too uncertain to close it. The data allows ${stretchesText(solved, mean)}.`,
    own.length > 0 &&
      others.length > 0 &&
      own.every(({ from, to }) => to - from < Infinity) &&
      `The ${level} band also holds ${limitText(wanted)} where ${predictor.label} is ${stretchesText(solved, others)}.`,
    new Set(own).size < own.length &&
      'The intervals of two solutions run together, so the data does not tell them apart.',
    ...beyond.map(
      (found) =>
        `At ${listText(Array.from(found.rows, (row) => text(solutions[row])))} this extrapolates: ${extrapolationText(found)}.`,
    ),
  ];
  return messages.flatMap((message) => (message ? [{ code: 'inverse', message }] : []));
}

function tableOf(solved: Solved, isRaw: boolean): TableBlock {
  const { project, profile, predictor, solutions, mean, observation, wanted, text } = solved;
  const { fit, model } = profile;
  const group = fit.rowsInNewGroups?.(profile.rowsAlong()).length ? randomGroup(fit.plan.formula) : undefined;
  const level = percentText(project.confidence);
  const bands = [
    {
      key: '',
      stretches: mean,
      label: `${level} confidence interval`,
      help: `Every ${predictor.label} at which the confidence band of the ${centreName(fit)} holds the wanted value.`,
    },
    {
      key: 'new_',
      stretches: observation,
      label: `${level} interval for one observation`,
      help: `For the unknown ${predictor.label} of one new row that showed the wanted value, as in calibration.`,
    },
  ].filter(({ stretches }) => stretches.length);
  const isWorded =
    !isRaw &&
    (predictor.isDate ||
      bands.some(({ stretches }) =>
        solutions.some(
          (x) => !Number.isFinite((around(stretches, x)?.to ?? NaN) - (around(stretches, x)?.from ?? NaN)),
        ),
      ));
  return {
    type: 'table',
    id: 'inverse',
    title: `${predictor.label} at which the ${solved.subject} is ${limitText(wanted)}`,
    columns: [
      isWorded
        ? textColumn('estimate', predictor.label)
        : figureColumn('estimate', predictor.label, 'Where the fitted curve has the wanted value.'),
      ...bands.map(({ key, label, help }) =>
        isWorded
          ? figureColumn(`${key}words`, label, help, 'text')
          : { ...figureColumn(`${key}lower`, label, help), to: `${key}upper` },
      ),
    ],
    rows: solutions.map((x) => ({
      model: model.id,
      term: predictor.name,
      wanted,
      estimate: isWorded ? text(x) : x,
      ...Object.fromEntries(
        bands.flatMap(({ key, stretches }): [string, string | number][] => {
          const own = around(stretches, x);
          if (isWorded) return [[`${key}words`, own ? stretchText(solved, own) : '']];
          return [
            [`${key}lower`, finiteOrNaN(own?.from ?? NaN)],
            [`${key}upper`, finiteOrNaN(own?.to ?? NaN)],
          ];
        }),
      ),
    })),
    note: noteOf(
      solved.held,
      group !== undefined && `For a new ${group}, whose effect is taken as 0.`,
      !mean.length && 'This model gives no interval.',
      fit.link.centre === 'mean' && methodText(project, model, fit),
    ),
  };
}

function chartOf({ project, profile, predictor, solutions, wanted, subject, held }: Solved): ChartBlock {
  const span = predictor.max - predictor.min;
  const near = solutions.filter((x) => x > predictor.min - span && x < predictor.max + span);
  const wide = { ...predictor, min: Math.min(predictor.min, ...near), max: Math.max(predictor.max, ...near) };
  const { x, centre, lower, upper } = profileCurve(profile, wide, wide.min, project);
  return {
    type: 'chart',
    id: 'inverse',
    title: `The ${subject} by ${predictor.label}`,
    x: axisOf(predictor),
    y: { label: inResponseUnit(profile.fit), ...limitsAround([wanted, ...centre, ...lower, ...upper]) },
    marks: [
      { type: 'rule', y: wanted, label: `Wanted: ${limitText(wanted)}` },
      ...curveMarks('number', x, centre, lower, upper),
      { type: 'points', contrasting: true, x: near, y: near.map(() => wanted) },
    ],
    held,
  };
}

function solve(project: Project, model: Model): Solved | undefined {
  const { column, wanted } = inverseAsked(project, model) ?? {};
  if (wanted === undefined) return undefined;
  const profile = profileOf(project, model);
  const { fit } = profile;
  const predictor = solvedFor(profile, column);
  const others = settingTexts(profile).flatMap((text, k) => {
    const { name, label } = profile.predictors[k];
    return name === predictor.name ? [] : [`${label} at ${text}`];
  });
  return {
    ...inverseOf(project, profile, predictor, wanted),
    project,
    profile,
    predictor,
    wanted,
    text: (x) => valueText(fit, predictor.name, x),
    subject: `fitted ${fit.link.centre === 'mean' ? '' : 'median '}${meanLabel(fit)}`,
    held: others.length ? `With ${listText(others, MOST_HELD)}.` : undefined,
  };
}

/** Empty until a value is wanted. */
export function inverseBlocks(project: Project, model: Model): Block[] {
  const solved = attempt(() => solve(project, model));
  if (solved instanceof InputError)
    return noticeBlocks([{ code: 'inverse', tone: 'error', message: solved.message }]);
  if (!solved) return [];
  return [
    headline(solved),
    ...noticeBlocks(noticesOf(solved)),
    ...(solved.solutions.length ? [tableOf(solved, false)] : []),
    chartOf(solved),
  ];
}

export function inverseTables(project: Project, model: Model): Block[] {
  const solved = solve(project, model);
  if (!solved && project.aims.inverses.some(({ wanted }) => wanted !== undefined)) return [];
  if (!solved) throw new InputError('The table inverse needs --inverse COL and --wanted Y.');
  const none = solved.solutions.length
    ? []
    : [{ code: 'no-solution', message: sentenceText(headline(solved)) }];
  return [tableOf(solved, true), ...noticeBlocks([...none, ...noticesOf(solved)])];
}
