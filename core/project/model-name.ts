import { peelPower } from '../design/response';
import { columnRef, type Expression, nodesOf, rewrite, unwrapped } from '../formula/expression';
import { kindLabel } from '../formula/kind';
import { variableLabel, withoutEnds } from '../formula/label';
import { parseFormula } from '../formula/parse';
import { printExpression } from '../formula/print';
import { whereLabel } from '../formula/subset';
import { unlessRefused } from '../notice/notice';
import { modelHandle } from '../notice/phrases';
import { weightsText } from '../results/wording';
import { remember } from '../runtime/remember';
import { type Model, responseInputs } from './model';

function responsePrefix(response: Expression): string {
  const node = unwrapped(response);
  if (node.type === 'column') return '';
  const isSimple =
    node.type === 'call' && node.args.length === 1 && node.args[0].value.type === 'column' && peelPower(node);
  return `${isSimple ? node.name : variableLabel(node)}: `;
}

const hasTransform = (terms: Expression): boolean =>
  nodesOf(terms).some((node) => node.type === 'call' && peelPower(node));

/** With x² for I(x^2), as on the chips. */
const withPowersRaised = (terms: Expression): Expression =>
  rewrite(terms, (node) => {
    const inner = node.type === 'call' ? unwrapped(node) : undefined;
    const isPower = inner?.type === 'binary' && inner.operator === '^';
    return isPower && !variableLabel(node).includes('^') ? columnRef(variableLabel(node)) : node;
  });

const LONGEST_TERMS = 90;

const termsText = ({ right }: ReturnType<typeof parseFormula>): string =>
  right ? printExpression(withPowersRaised(withoutEnds(right)), (name) => name) : '1';

function shortFormula({ spec }: Model, withResponse: boolean): string {
  const parsed = unlessRefused(() => parseFormula(spec.formula));
  if (!parsed) return spec.formula;
  const right = termsText(parsed);
  const prefix = responsePrefix(parsed.response);
  const kind = kindLabel(parsed.kind);
  // "log: log(x)" would read as one transform said twice, and "logistic: y/n: x" has a colon too many.
  const isSpeltOut = withResponse || (prefix && (kind || (parsed.right && hasTransform(parsed.right))));
  const left = (kind && `${kind}: `) + (isSpeltOut ? `${variableLabel(parsed.response)} ~ ` : prefix);
  const ending = whereLabel(parsed.kind) + weightsText(spec);
  if (right.length > LONGEST_TERMS)
    return `${left}${right.slice(0, LONGEST_TERMS / 2).replace(/ \+[^+]*$/, ' +')} …${ending}`;
  const terms = right === '1' && !withResponse ? 'mean only' : right === '.' ? 'all columns' : right;
  return left + terms + ending;
}

const hasManyResponses = (models: readonly Model[]): boolean =>
  remember(
    hasManyResponses,
    [models],
    () => new Set(models.map((model) => responseInputs(model).join())).size > 1,
  );

/** A model's formula in brief, such as "log: FUEL * BRAND", with the response where `models` differ in it. */
export const modelTerms = (models: readonly Model[], model: Model): string =>
  shortFormula(model, hasManyResponses(models));

/** What sentences, legends and table heads call a model: the user's name for it, or else its handle. No two of `models` get the same. */
export function modelName(models: readonly Model[], { id, name }: Model): string {
  if (name === undefined) return modelHandle(id);
  const isTaken = models.some(
    (other) => other.id !== id && [other.name, modelHandle(other.id)].includes(name),
  );
  return isTaken ? `${name} (${modelHandle(id)})` : name;
}

/** For the lists and rows of tables that tell the reader which model is which: "M2 · log: x". */
export const modelLabel = (models: readonly Model[], model: Model): string =>
  model.name === undefined
    ? `${modelHandle(model.id)} · ${modelTerms(models, model)}`
    : modelName(models, model);

/** Only the user's own words need quotation marks. */
export const quotedName = ({ models }: { models: readonly Model[] }, model: Model): string =>
  model.name === undefined ? modelHandle(model.id) : `“${modelName(models, model)}”`;
