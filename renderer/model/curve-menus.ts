import type { CommandArgs } from '../../core/project/commands';
import { send } from '../state/session.svelte';
import type { MenuItem } from '../ui/controls';
import type { Predictor } from './builder';

const FLEXIBILITIES: [number, string][] = [
  [2, 'Gentle'],
  [3, 'Moderate'],
  [4, 'Flexible'],
  [6, 'Very flexible'],
  [10, 'Wiggly'],
];

/** Splines and bends. `now` is how the model treats the variable, if there is just one. */
export function curveItems(target: CommandArgs<'addKnot'>, now?: Predictor): MenuItem[] {
  const knots = now?.knots ?? [];
  const removals = knots.map(({ at, text }) => ({
    label: `Remove the knot at ${text}`,
    onSelect: () => {
      const values = knots.map((knot) => knot.at).filter((other) => other !== at);
      void send('setKnots', { id: target.id, form: now?.form ?? '', values });
    },
  }));
  return [
    {
      label: 'Straight line',
      ...(now && { checked: now.degree === 1 }),
      onSelect: () => send('setDegree', { ...target, degree: 1 }),
    },
    { heading: 'Smooth curve' },
    ...FLEXIBILITIES.map(([df, label]) => ({
      label,
      hint: `spline, ${df} df`,
      ...(now && { checked: now.splineDf === df }),
      onSelect: () => send('setSpline', { ...target, df }),
    })),
    { heading: 'Bent line' },
    {
      label: knots.length ? 'Add a knot' : 'Bend at a point',
      hint: 'then drag it on the chart',
      onSelect: () => send('addKnot', target),
    },
    ...removals,
  ];
}
