import { expect, test } from 'vitest';
import { diagnosticsOf } from '../../core/estimators/glm/checks/diagnostics';
import { neighbourScore } from '../../core/infer/checks/neighbours';
import { fitOf } from '../../core/project/results';
import { series } from '../support/data';
import { expectDigits } from '../support/digits';
import { projectWith } from '../support/projects';
import { checksSection } from '../support/results';

const findings = (y) => {
  const [project, model] = projectWith(
    { y, person: series(60, (i) => Math.floor(i / 6)) },
    'logistic(y ~ 1)',
  );
  const notice = checksSection(project, model).find(({ code }) => code === 'check-independence');
  return { score: neighbourScore(diagnosticsOf(fitOf(project, model))), notice };
};

test('people who each repeat one answer are found, and offered as clusters', () => {
  const { score, notice } = findings(series(60, (i) => Math.floor(i / 6) % 2));
  // Residuals are ±c. Of 59 pairs 50 agree, and R's pnorm(41 / sqrt(59), lower.tail = FALSE) is p.
  expectDigits([score.correlation, score.p], [41 / 59, 4.70547535923e-8], 8, 0);
  expect(notice.fixes.map(({ label }) => label)).toContain('Cluster errors by person');
});

test('a file that lists the noes and then the yeses is not called dependent', () => {
  expect(findings(series(60, (i) => Number(i >= 30))).notice).toBeUndefined();
});
