import { type Block, type Phrase, sentence } from '../../../blocks/block';
import { textColumn } from '../../../blocks/columns';
import { formatCell } from '../../../blocks/format';
import { variableLabel } from '../../../formula/label';
import { printFormula } from '../../../formula/print-formula';
import { counted, countText } from '../../../notice/phrases';
import type { Model } from '../../../project/model';
import { SCORE_COLUMNS } from '../../../results/score-columns';
import type { FormSearch } from '../../../search/forms';
import type { StageOutcomeOf } from '../../../search/run';
import { type Adopter, formulaText, termsText } from './adopt';
import { SEARCH_COLUMNS } from './search-columns';

const NEAR_TIE = 2;

function verdict({ best: [first, ...others], own, tried }: FormSearch): Phrase[] {
  const name = { strong: formulaText(first.formula) };
  if (tried === 1) return [name, ' has no other form to try.'];
  if (!first.sse) return [name, ' fits these rows exactly.'];
  const gain = own.behind;
  const ties = others.filter(({ behind }) => behind <= NEAR_TIE).length;
  const against =
    first === own
      ? ' That is the form that the model has already.'
      : Number.isNaN(gain)
        ? ''
        : ` That is ${formatCell(gain, 'statistic', 3)} below the starting form${gain <= NEAR_TIE ? ', too little to prefer it' : ''}.`;
  const close = ties
    ? ` ${ties === others.length ? 'At least ' : ''}${counted(ties, 'other form is', 'other forms are')} within ${NEAR_TIE} of it.`
    : '';
  return [
    `Of ${countText(tried)} forms tried, `,
    name,
    ` has the lowest AIC on y, which compares across transforms.${against}${close}`,
  ];
}

export function formSearchBlocks(
  { forms, fit }: StageOutcomeOf<'forms'>,
  model: Model,
  adopt: Adopter,
): Block[] {
  const { best, own, isExhaustive } = forms;
  const shown = best.includes(own) ? best : [...best, own];
  return [
    sentence(...verdict(forms)),
    {
      type: 'table',
      id: 'form_search',
      title: 'Best forms',
      columns: [
        textColumn('response', 'Response'),
        textColumn('terms', 'Terms'),
        SCORE_COLUMNS.aic_y,
        SEARCH_COLUMNS.behind,
        { ...SEARCH_COLUMNS.bic, key: 'bic_y', label: 'BIC on y' },
      ],
      rows: shown.map((form) => ({
        model: model.id,
        formula: printFormula(form.formula),
        response: variableLabel(form.formula.response),
        terms: termsText(form.formula) + (form === own ? ' (starting form)' : ''),
        rank: form.rank,
        aic_y: form.aic,
        delta_aic: form.behind,
        bic_y: form.bic,
      })),
      highlight: [0],
      actions: shown.map(({ formula }) => adopt(formula)),
      note: `${isExhaustive ? 'Every combination was tried' : 'There were too many combinations to try them all, so one predictor was changed at a time until no change helped'}. All use the same ${counted(fit.rows.length, 'row')}.`,
    },
  ];
}
