import { allAbout } from '../../../blocks/addressed';
import { type Block, type ChartBlock, heading, noticeBlocks, sentence } from '../../../blocks/block';
import type { Mark } from '../../../blocks/chart';
import { curveMarks } from '../../../blocks/marks/curves';
import { predictNewRows } from '../../../infer/new-rows';
import { profileCurve } from '../../../infer/profile-curve';
import { correctsToMean } from '../../../model/back-transform';
import type { Fit } from '../../../model/fit';
import type { Predictor } from '../../../model/grid';
import { observedValues } from '../../../model/observed';
import { listText } from '../../../notice/phrases';
import { quantiles } from '../../../numeric/quantiles';
import type { Model } from '../../../project/model';
import {
  type Profile,
  profileOf,
  settingTexts,
  type Slider,
  slidersOf,
} from '../../../project/prediction/profile';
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

/** Its axis covers the observed y as well as `heights`, so it stays put as sliders move. */
function chartOf(fit: Fit, predictor: Predictor, heights: readonly number[]): Omit<ChartBlock, 'marks'> {
  const observed = remember(chartOf, [fit], () => coveredBy(fit));
  const range = limitsAround([...observed, ...heights]);
  return {
    type: 'chart',
    id: 'profile',
    about: { columns: [predictor.name] },
    title: `${meanLabel(fit)} by ${predictor.label}`,
    width: 'third',
    x: axisOf(predictor),
    y: { label: fit.encoding.outcome ? meanLabel(fit) : predictedHeading(fit), ...range },
  };
}

/** The outliers that a robust fit discounts would flatten its curves. */
function coveredBy(fit: Fit): number[] {
  const observed = observedValues(fit);
  if (fit.aimsAtTypical) return [...quantiles(observed, [0.05, 0.95])];
  const { min, max } = extentOf(observed);
  return [min, max];
}

/** The prediction along each predictor with the others held, all on one axis. */
export function profileCharts(project: Project, profile: Profile, shown: readonly Predictor[]): ChartBlock[] {
  const { fit } = profile;
  const settings = namedSettings(profile);
  const curves = shown.map((predictor) => profileMarks(project, profile, predictor));
  const heights = curves.flatMap(({ y }) => y);
  const heldBesides = ({ name }: Predictor): string | undefined => {
    const others = settings.filter((_, k) => profile.predictors[k].name !== name);
    return others.length ? `With ${listText(others, MOST_HELD)}.` : undefined;
  };
  return shown.map((predictor, k) => ({
    ...chartOf(fit, predictor, heights),
    marks: curves[k].marks,
    held: heldBesides(predictor),
  }));
}

/** A model that lacks the predictor does not move with it. */
function flatChart(project: Project, profile: Profile, { predictor, value }: Slider): ChartBlock {
  const [y] = profile.fit.predict(profile.rowsAlong(), project.backTransform);
  const x = predictor.kind === 'factor' ? [0, predictor.stored.length - 1] : [predictor.min, predictor.max];
  return {
    ...chartOf(profile.fit, predictor, [y]),
    marks: [
      { type: 'line', muted: true, x, y: [y, y] },
      { type: 'line', contrasting: true, dots: true, x: [value], y: [y] },
    ],
    held: `${predictor.label} is not in this model.`,
  };
}

/** The figures and charts of several responses, the first being the model on screen. */
export function jointBlocks(
  project: Project,
  profiles: readonly Profile[],
  names: readonly string[],
): { figures: Block[]; charts: ChartBlock[] } {
  const sliders = new Map(slidersOf(profiles).map((slider) => [slider.predictor.name, slider]));
  const parts = profiles.map((profile, place) => {
    const label = meanLabel(profile.fit);
    const stray = settingTexts(profile).findIndex(
      (text, k) => text !== sliders.get(profile.predictors[k].name)?.text,
    );
    if (stray >= 0) {
      const { name, label: column } = profile.predictors[stray];
      const message = `${label} is not shown: its model has no rows with ${column} at ${sliders.get(name)?.text}.`;
      return { figures: noticeBlocks([{ code: 'profile', message }]), charts: [] };
    }
    const own = profileCharts(
      project,
      profile,
      profile.predictors.filter(({ name }) => names.includes(name)),
    );
    const charts = names.map(
      (name) =>
        own.find(({ about }) => about?.columns?.[0] === name) ??
        flatChart(project, profile, sliders.get(name) as Slider),
    );
    const figures = profileFigures(project, profile).map((block) =>
      block.type === 'notice' && profiles.length > 1
        ? { ...block, message: `${label}. ${block.message}` }
        : block,
    );
    const subject = place ? { formulas: [profile.fit.encoding.scale.key] } : {};
    return { figures: allAbout(subject, figures), charts: allAbout(subject, charts) };
  });
  return { figures: parts.flatMap(({ figures }) => figures), charts: parts.flatMap(({ charts }) => charts) };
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
