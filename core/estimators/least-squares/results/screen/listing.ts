import { centredFactors, type Product } from '../../../../design/experiment/two-level';
import { labelIn } from '../../../../design/plan';
import type { Fix } from '../../../../notice/notice';
import type { Context } from '../../../../results/result';
import type { LeastSquaresFit } from '../../fit';
import { type Screening, screeningOf } from '../../screening/design';
import type { DesignEffects, Effect } from '../../screening/effects';

/** An effect of the design, as the Screen pane shows it. */
export interface Listed extends Effect {
  label: string;
  /** With its first alias of at most two factors, as in A × B + C × D. */
  longLabel: string;
  /** The same, with other names for the factors. */
  labelWith(nameOf: (product: Product) => string): string;
  aliases: string[];
  /** The columns of the effect, and of each of its aliases that the model has. */
  members: string[][];
  isKept: boolean;
  standsOut: boolean;
  toggle: Fix;
}

export const screeningIn = (fit: LeastSquaresFit, { data, experiment }: Context): Screening | undefined =>
  screeningOf(fit, data, experiment);

export const productLabel = ({ fit, factors }: Screening, product: Product): string =>
  product.map((k) => labelIn(fit.plan, factors[k].column)).join(' × ');

export interface ChartLabels {
  of(effect: Listed): string;
  key?: string;
}

/** About what a chart's axis shows before it cuts a label short. */
const LONGEST_LABEL = 22;
const LETTERS = 'ABCDEFGHJKLMNOPQRSTUVWXYZabcdefgh';

/** Where a label would be cut short, the factors go by letters, unless their names are as brief. */
export function chartLabels(screening: Screening, listed: readonly Listed[]): ChartLabels {
  const names = screening.factors.map((_, k) => productLabel(screening, [k]));
  if (
    listed.every(({ longLabel }) => longLabel.length <= LONGEST_LABEL) ||
    names.every(({ length }) => length < 3)
  )
    return { of: ({ longLabel }) => longLabel };
  const lettered = (product: Product): string => product.map((k) => LETTERS[k]).join(' × ');
  return {
    of: ({ product, label, longLabel, labelWith }) =>
      labelWith(lettered) + (product.length === 1 && label === longLabel ? `: ${label}` : ''),
    key: `${names.map((name, k) => `${LETTERS[k]}: ${name}`).join('; ')}.`,
  };
}

/** The estimable ones, the clearest first. */
export function listedEffects(
  screening: Screening,
  { effects, sets }: DesignEffects,
  { modelId: id }: Context,
): Listed[] {
  const own = new Set(screening.own.map(String));
  const columnsOf = (product: Product): string[] => product.map((k) => screening.factors[k].column);
  const size = ({ t, effect }: Effect): number =>
    Number(Math.abs(Number.isNaN(t) ? effect : t).toPrecision(10));
  return effects
    .map((effect, k): Listed => {
      const { leader, aliases, isBlocked } = sets[k];
      const label = productLabel(screening, leader);
      const close = aliases.filter(({ product }) => product.length < 3);
      const labelWith: Listed['labelWith'] = (nameOf) => {
        const added = close
          .slice(0, 1)
          .map(({ product, sign }) => ` ${sign < 0 ? '−' : '+'} ${nameOf(product)}`);
        return (
          nameOf(leader) + added.join('') + (close.length > 1 ? ' …' : '') + (isBlocked ? ' + blocks' : '')
        );
      };
      const members = [
        leader,
        ...aliases.map(({ product }) => product).filter((product) => own.has(String(product))),
      ].map(columnsOf);
      const isKept = own.has(String(leader));
      return {
        ...effect,
        label,
        longLabel: labelWith((product) => productLabel(screening, product)),
        labelWith,
        aliases: [
          ...(isBlocked ? ['the blocks'] : []),
          ...aliases.map(({ product, sign }) => (sign < 0 ? '−' : '') + productLabel(screening, product)),
        ],
        members,
        isKept,
        standsOut: Math.abs(effect.effect) > effect.margin,
        toggle: {
          label: isKept ? 'Drop' : 'Keep',
          command: 'chooseEffects',
          args: { id, [isKept ? 'drop' : 'keep']: members },
        },
      };
    })
    .filter(({ effect }) => Number.isFinite(effect))
    .sort((a, b) => size(b) - size(a));
}

/** Whether several factors have one square between them, as they do with centre points alone. With `column`, whether it is one of them. */
export function sharesSquare({ factors }: Screening, column?: string): boolean {
  const centred = centredFactors(factors);
  return centred.length > 1 && centred.some((factor) => column === undefined || factor.column === column);
}

export const UNKNOWN_BEND = 'These runs cannot say which factor bends; a central composite design can.';
