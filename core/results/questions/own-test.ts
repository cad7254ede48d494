import { type Block, noticeBlocks, sentence } from '../../blocks/block';
import { coefficientWords } from '../../infer/questions/line-text';
import { testLines } from '../../infer/questions/test-lines';
import type { Fit } from '../../model/fit';
import { withCaveats } from '../fit-notices';
import type { Context, Result } from '../result';
import { certaintyOf, takesQuestions } from './asking';
import { linesBlocks, linesControl, type Showing } from './lines';

function unasked({ medium, name }: Context): Block[] {
  if (medium === 'report') return [];
  const message = `${name} has no equations to test. --test gives them, as in "a + b = 1; c = 0", to each model that has all their coefficients.`;
  if (medium === 'tables') return noticeBlocks([{ code: 'no-test', message }]);
  return [
    sentence(
      'Choose a coefficient to test it against any value. Add others to estimate a sum or a difference, and more equations to test them all at once.',
    ),
  ];
}

function testBlocks(fit: Fit, context: Context): Block[] {
  const lines = context.questions.test ?? [];
  if (!lines.length) return unasked(context);
  const showing: Showing = {
    ...coefficientWords(fit),
    ids: { each: 'combinations', joint: 'hypothesis' },
    title: 'Combinations of coefficients',
    isDifference: ({ terms }) => fit.encoding.intercept && terms.every(({ parts }) => parts.length),
  };
  return linesBlocks(fit, context, showing, testLines(fit, lines, showing, certaintyOf(fit, context)));
}

export const OWN_TEST: Result = {
  id: 'own-test',
  title: 'Tests of coefficients',
  pane: 'Effects',
  view: 'Your test',
  section: 'usual',
  appliesTo: takesQuestions,
  controls: (fit, { questions, modelId }) => [
    linesControl(questions.test ?? [], coefficientWords(fit), { id: modelId }),
  ],
  blocks: withCaveats(testBlocks),
  tables: { hypothesis: testBlocks, combinations: testBlocks },
};
