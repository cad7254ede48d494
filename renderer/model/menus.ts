import type { Template } from '../../core/formula/edit/templates';
import type { Scaling, Transform, Units } from '../../core/formula/edit/variable';
import { send } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';
import type { BuiltModel, Predictor } from './builder';
import { curveItems } from './curve-menus';
import { standInItems } from './stand-in-menus';
import { askEnds } from './ends.svelte';

/** A model, and the columns that a menu acts on. */
export interface Target {
  id: number;
  columns: string[];
  /** One of a column's forms, such as its logarithm, where a term was clicked. */
  form?: string;
}

/** Opens the dialog, with the units now in force. */
export type AskUnits = (target: Target, units?: Units) => void;

export const TRANSFORM_LABELS: [Transform, string][] = [
  ['none', 'As is'],
  ['log', 'Log'],
  ['log10', 'Log10'],
  ['sqrt', 'Square root'],
  ['reciprocal', 'Reciprocal'],
];

const SCALING_LABELS: [Scaling, string, string][] = [
  ['none', 'Plain number', ''],
  ['center', 'Centre', 'x − mean'],
  ['scale', 'Standardize', '(x − mean) / SD'],
  ['coded', 'Code from −1 to +1', '−1, +1 or −1, 0, +1'],
  ['factor', 'Treat as factor', 'one level per value'],
];

const DEGREE_LABELS = [
  ['Linear', 'x'],
  ['Quadratic', 'x + x²'],
  ['Cubic', 'x + x² + x³'],
  ['Quartic', 'up to x⁴'],
  ['Quintic', 'up to x⁵'],
];

const TEMPLATE_LABELS: [Template, string, string][] = [
  ['main', 'Main effects', 'a + b + c'],
  ['two-way', 'Two-way interactions', '(a + b + c)^2'],
  ['factorial', 'Full factorial', 'a * b * c'],
  ['second-order', 'Second-order', 'squares and products'],
  ['second-order-by-factor', 'Second-order by a factor', 'a quadratic per level'],
];

const MOST_ORDER = 6;
const MOST_INLINE_LEVELS = 8;

export const powerItems = (target: Target, now?: Predictor): MenuItem[] =>
  DEGREE_LABELS.map(([label, hint], i) => ({
    label,
    hint,
    ...(now && { checked: now.degree === i + 1 }),
    onSelect: () => send('setDegree', { ...target, degree: i + 1 }),
  }));

export const transformItems = (target: Target, askUnits: AskUnits, now?: Predictor): MenuItem[] => [
  ...TRANSFORM_LABELS.map(([transform, label]) => ({
    label,
    ...(now && { checked: now.transform === transform }),
    onSelect: () => send('setTransform', { ...target, transform }),
  })),
  'separator',
  { label: 'Change units…', hint: 'such as °F to °C', onSelect: () => askUnits(target, now?.units) },
  {
    label: 'Add as another term',
    items: TRANSFORM_LABELS.map(([transform, label]) => ({
      label,
      onSelect: () => send('addTransformed', { ...target, transform }),
    })),
  },
];

export const scalingItems = (target: Target, now?: Predictor): MenuItem[] =>
  SCALING_LABELS.flatMap(([scaling, label, hint]) => {
    const item = {
      label,
      hint,
      ...(now && { checked: now.scaling === scaling && !now.hasEnds }),
      onSelect: () => send('setScaling', { ...target, scaling }),
    };
    const withEnds = {
      label: 'Set low and high…',
      hint: 'where −1 and +1 fall',
      ...(now && { checked: now.hasEnds }),
      onSelect: () => askEnds(target),
    };
    return scaling === 'coded' ? [item, withEnds] : [item];
  });

export const templateItems = (target: Target): MenuItem[] =>
  TEMPLATE_LABELS.map(([template, label, hint]) => ({
    label,
    hint,
    onSelect: () => send('applyTemplate', { ...target, template }),
  }));

export function interactionItems(target: Target): MenuItem[] {
  const { columns } = target;
  const orders = Array.from({ length: Math.min(columns.length, MOST_ORDER) - 1 }, (_, i) => i + 2);
  const nestings = columns.length === 2 ? [columns, columns.toReversed()] : [columns];
  return [
    ...orders.map((order) => ({
      label: `All up to ${order}-way`,
      onSelect: () => send('addInteractions', { ...target, order }),
    })),
    { label: 'Their product alone', onSelect: () => send('addProduct', target) },
    'separator',
    ...nestings.map((outerFirst) => ({
      label: `Nest ${outerFirst.toReversed().join(' within ')}`,
      onSelect: () => send('nestTerms', { ...target, columns: outerFirst }),
    })),
  ];
}

function factorItems(
  id: number,
  { column, form, levels, reference, coding, scaling }: Predictor,
): MenuItem[] {
  const choices = levels.map((level) => ({
    label: level,
    checked: coding === 'treatment' && level === reference,
    onSelect: () => send('setFactor', { id, column, reference: level, coding: 'treatment' }),
  }));
  const asNumber: MenuItem =
    scaling === 'factor'
      ? {
          label: 'Treat as number',
          onSelect: () => send('setScaling', { id, columns: [column], form, scaling: 'none' }),
        }
      : {
          label: 'Treat as number',
          hint: 'in every model',
          onSelect: () => send('changeKind', { column, kind: 'numeric' }),
        };
  const canBeNumber =
    scaling === 'factor' || (levels.length > 0 && levels.every((level) => Number.isFinite(Number(level))));
  return [
    ...(levels.length > MOST_INLINE_LEVELS
      ? [{ label: 'Reference level', items: choices }]
      : [{ heading: 'Reference level' }, ...choices]),
    { heading: 'Coding' },
    {
      label: 'Indicator',
      hint: '0, 1: against the reference',
      checked: coding === 'treatment',
      onSelect: () => send('setFactor', { id, column, coding: 'treatment' }),
    },
    {
      label: 'Effect',
      hint: '−1, 0, 1: against the mean',
      checked: coding === 'effect',
      onSelect: () => send('setFactor', { id, column, coding: 'effect' }),
    },
    ...(canBeNumber ? ['separator' as const, asNumber] : []),
  ];
}

export const absorbItems = (
  { id, takesGroups, absorbed, response, rows }: BuiltModel,
  columns: string[],
): MenuItem[] =>
  takesGroups &&
  (rows.randomGroup === undefined || columns.includes(rows.randomGroup)) &&
  columns.some((name) => name !== response.column && !absorbed.includes(name))
    ? [
        {
          label: 'Absorb',
          hint: 'an unlisted effect per level',
          onSelect: () =>
            send('absorbColumns', { id, columns: columns.filter((name) => name !== response.column) }),
        },
      ]
    : [];

/** All that can be changed about one variable of a model. */
export function predictorItems({ id }: BuiltModel, predictor: Predictor, askUnits: AskUnits): MenuItem[] {
  if (predictor.isFactor) return [...factorItems(id, predictor), ...standInItems(id, predictor)];
  const target = { id, columns: [predictor.column], form: predictor.form };
  return [
    { label: 'Transform', items: transformItems(target, askUnits, predictor) },
    { label: 'Powers', items: powerItems(target, predictor) },
    { label: 'Curve', items: curveItems(target, predictor) },
    { label: 'Code', items: scalingItems(target, predictor) },
    ...standInItems(id, predictor),
  ];
}
