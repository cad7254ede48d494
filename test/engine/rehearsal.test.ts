import { expect, test } from 'vitest';
import { rehearsalSteps } from '../../electron/engine/rehearsal';
import { textOf } from '../support/blocks';

test('the rehearsal runs through to the report', () => {
  const answers = [...rehearsalSteps()];
  expect(textOf(answers.at(-1))).toContain('least squares');
});
