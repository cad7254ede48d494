import { type Block, type ChartBlock, heading, noticeBlocks, sentence } from '../../../blocks/block';
import type { Mark } from '../../../blocks/chart';
import { curveMarks } from '../../../blocks/marks/curves';
import { predictNewRows } from '../../../infer/new-rows';
import { profileCurve } from '../../../infer/profile-curve';
import { correctsToMean } from '../../../model/back-transform';
import type { Predictor } from '../../../model/grid';
import { observedValues } from '../../../model/observed';
import { listText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { type Profile, profileOf, settingTexts } from '../../../project/prediction/profile';
import type { Project } from '../../../project/project';
import { axisOf, limitsAround, MOST_HELD } from '../../../results/fit-charts';
import { causeText } from '../../../results/gaps';
import { meanLabel } from '../../../results/response-wording';
import { remember } from '../../../runtime/remember';
import { extentOf } from '../../../table/table';
import { extrapolationText, figureColumns, figuresOf, predictedHeading } from './figures';

export const PANELS_PER_PAGE = 9;

/** The prediction at the profile, with what is doubtful about it. */
export function profileFigures(project: Project, profile: Profile): Block[] {
  const { fit } = profile;
  const result = predictNewRows(
    fit,
    profile.rowsAlong().table,
    project.backTransform,
    project.confidence,
    profile.errors,
  );
  const messages = [
    result.gaps.length &&
      `There is no prediction here: ${result.gaps.map(({ cause }) => causeText(cause)).join('; ')}.`,
    result.beyond.length && `This extrapolates: ${result.extrapolations.map(extrapolationText).join('; ')}.`,
  ];
  return [
    {
      type: 'table',
      id: 'profile',
      title: 'Prediction at these settings',
      layout: 'figures',
      columns: figureColumns(fit, project),
      rows: [figuresOf(result, 0)],
      note: result.newGroups && `For a new ${result.newGroups.column}, whose effect is not known.`,
    },
    ...noticeBlocks(messages.flatMap((message) => (message ? [{ code: 'profile', message }] : []))),
  ];
}

function profileMarks(
  project: Project,
  profile: Profile,
  predictor: Predictor,
): { marks: Mark[]; y: number[] } {
  const { name } = predictor;
  const [at] = profile.settings.flatMap((setting) => (setting.name === name ? setting.values : []));
  const { x, y, centre, lower, upper, here } = profileCurve(profile, predictor, at, project);
  const banded = curveMarks(predictor.kind, x, centre, lower, upper);
  const curve: Mark[] = correctsToMean(profile.fit, project.backTransform)
    ? [
        ...banded.map((mark) => ({ ...mark, series: 'Median', muted: true })),
        { type: predictor.kind === 'factor' ? 'points' : 'line', series: 'Mean', x, y },
      ]
    : banded;
  return {
    y,
    marks: [
      { type: 'rule', y: here },
      ...curve,
      { type: 'line', contrasting: true, dots: true, x: [at], y: [here] },
    ],
  };
}

const namedSettings = (profile: Profile): string[] =>
  settingTexts(profile).map((text, k) => `${profile.predictors[k].label} at ${text}`);

/** The prediction along each predictor with the others held. All share an axis that covers the observed y, so it stays put as sliders move. */
export function profileCharts(project: Project, profile: Profile, shown: readonly Predictor[]): ChartBlock[] {
  const { fit } = profile;
  const settings = namedSettings(profile);
  const curves = shown.map((predictor) => profileMarks(project, profile, predictor));
  const observed = remember(profileCharts, [fit], () => extentOf(observedValues(fit)));
  const range = limitsAround([observed.min, observed.max, ...curves.flatMap(({ y }) => y)]);
  const heldBesides = ({ name }: Predictor): string | undefined => {
    const others = settings.filter((_, k) => profile.predictors[k].name !== name);
    return others.length ? `With ${listText(others, MOST_HELD)}.` : undefined;
  };
  return shown.map((predictor, k) => ({
    type: 'chart',
    id: 'profile',
    about: { columns: [predictor.name] },
    title: `${meanLabel(fit)} by ${predictor.label}`,
    width: 'third',
    x: axisOf(predictor),
    y: { label: fit.encoding.outcome ? meanLabel(fit) : predictedHeading(fit), ...range },
    marks: curves[k].marks,
    held: heldBesides(predictor),
  }));
}

/** The profiler as the user left it, if they have moved it. */
export function profilerSection(project: Project, model: Model): Block[] {
  const positions = project.prediction.profile;
  if (!positions.length) return [];
  const profile = profileOf(project, model);
  const { predictors } = profile;
  if (!predictors.some(({ name }) => positions.some(({ column }) => column === name))) return [];
  const settings = namedSettings(profile);
  return [
    heading(3, 'Profiler'),
    sentence(
      `With ${listText(settings, settings.length)}. Each chart varies one predictor and holds the others there.`,
    ),
    ...profileFigures(project, profile),
    ...profileCharts(project, profile, predictors.slice(0, PANELS_PER_PAGE)),
  ];
}
