import { ESTIMATORS } from '../../estimators/registry';
import { SUBSET } from '../../formula/kind';
import { parseFormula } from '../../formula/parse';
import { unlessRefused } from '../../notice/notice';
import type { Model } from '../model';
import { unknownContentError } from './unknown-content';

/** Kinds and their settings are inside formulas, where no schema sees them. */
export function checkKindsAreKnown(models: readonly Model[]): void {
  for (const { spec } of models) {
    const kind = unlessRefused(() => parseFormula(spec.formula))?.kind;
    if (!kind) continue;
    const estimator = ESTIMATORS.find(({ name }) => name === kind.name);
    if (!estimator) throw unknownContentError(`the kind of model ${kind.name}`);
    const setting = kind.settings.find(
      ({ name }) => name !== SUBSET && !Object.hasOwn(estimator.settings.shape, name),
    );
    if (setting) throw unknownContentError(`the setting ${setting.name} of ${kind.name}()`);
  }
}
